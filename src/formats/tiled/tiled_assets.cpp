#include "halflight/base/text.hpp"
#include "tiled_map.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

std::string named_from(const std::string& file, const std::string& name) {
    return name.starts_with('/') ? name : file.substr(0, file.rfind('/') + 1) + name;
}

/// JSON has a picture's attributes on the element that owns it.
std::string picture_attribute(Xml owner, const char* in_xml, const char* in_json) {
    return owner.child("image").attribute(in_xml).as_string(owner.attribute(in_json).value());
}

Cutting cutting_for(TilesetTile tile, const Sheet& sheet, Xml owner) {
    const auto whole = [&](const char* name, int fallback = 0) {
        return std::max(0, static_cast<int>(number_of(owner.attribute(name), fallback)));
    };
    if (owner != tile.set->node) {
        return {{whole("x"), whole("y")}, whole("width", sheet.width()), whole("height", sheet.height())};
    }
    const int margin = whole("margin");
    const int spacing = whole("spacing");
    const Pixel size{std::max(1, whole("tilewidth")), std::max(1, whole("tileheight"))};
    const Gid columns = std::max(1, (sheet.width() - margin + spacing) / (size.x + spacing));
    const auto start = [&](Gid cell, int side) {
        return static_cast<int>(std::min<std::int64_t>(INT16_MAX, margin + std::int64_t{cell} * (side + spacing)));
    };
    return {{start(tile.id % columns, size.x), start(tile.id / columns, size.y)}, size.x, size.y};
}

} // namespace

void TiledAssets::warn(const std::string& file, const UserError& error) {
    if (sketch_.warnings.size() >= Diagnostics::kMostKept) return;
    sketch_.warnings.push_back(
        {Severity::warning,
         {},
         fmt::format("cannot use {}: {}; built-in textures stand in, and any classes in it are lost", in_quotes(file),
                     printable(error.what()))});
}

Xml TiledAssets::open(const std::string& file) {
    const auto [entry, is_new] = files_.try_emplace(file);
    require_within("the set of tilesets and templates", bytes_, kMaxMapBytes);
    try {
        if (is_new) {
            bytes_ += 4096; // So that there is a limit on their number too.
            const std::string text = read_within(read_named_, file, kMaxMapBytes);
            bytes_ += text.size();
            entry->second = std::make_unique<TiledFile>(text);
        }
    } catch (const UserError& error) {
        warn(file, error);
    }
    return entry->second ? entry->second->root() : Xml();
}

TilesetTile TiledAssets::tile_in(Xml owner, const std::string& file, Gid gid) {
    const auto [entry, is_new] = by_first_gid_.try_emplace(owner);
    for (const Xml mention : (is_new ? owner : Xml()).children("tileset")) {
        const std::string source = mention.attribute("source").value();
        const std::string home = source.empty() ? file : named_from(file, source);
        const Xml node = source.empty() ? mention : open(home);
        const auto [set, is_unread] = tilesets_.try_emplace(node, Tileset{node, home});
        for (const Xml tile : (is_unread ? node : Xml()).children("tile")) {
            set->second.tiles[tile.attribute("id").as_uint()] = tile;
        }
        entry->second[mention.attribute("firstgid").as_uint()] = &set->second;
    }
    const auto after = entry->second.upper_bound(gid);
    if (gid == 0 || entry->second.empty()) return {};
    if (after == entry->second.begin()) {
        if (strays_.insert(gid).second) warn(fmt::format("tile {}", gid), UserError("it is in no tileset"));
        return {};
    }
    return {std::prev(after)->second, gid - std::prev(after)->first};
}

std::string TiledAssets::texture_for(TilesetTile tile) {
    constexpr int kMostPictures = 160; // With the stand-ins, still few enough for a WallId.
    const auto [entry, is_new] = textures_.try_emplace({tile.set, tile.id});
    if (!is_new || tile.set == nullptr) return entry->second;
    const Xml owner = picture_attribute(tile.node(), "source", "image").empty() ? tile.set->node : tile.node();
    const std::string source = picture_attribute(owner, "source", "image");
    if (count(sketch_.textures) == kMostPictures) return {};
    if (source.empty()) {
        // A collection lists each of its tiles. A sheet is found to lack one when it is cut.
        const Xml first = tile.set->node.child("tile");
        if (tile.node().empty() && !picture_attribute(first, "source", "image").empty()) {
            warn(tile.set->node.attribute("name").as_string("a tileset"),
                 UserError(fmt::format("it has no tile {}", tile.id)));
        }
        return {};
    }
    const std::string file = named_from(tile.set->file, source);
    try {
        const Sheet& sheet = sheets_[file];
        if (sheet.width() == 0) return {};
        Cutting cutting = cutting_for(tile, sheet, owner);
        cutting.clear = parse_rgb(picture_attribute(owner, "trans", "transparentcolor"));
        if (cutting.width == 0 || cutting.height == 0 ||
            !sheet.contains(cutting.corner.x + cutting.width - 1, cutting.corner.y + cutting.height - 1)) {
            throw UserError(fmt::format("it has no tile {}", tile.id));
        }
        entry->second = fmt::format("tile{}", sketch_.textures.size() + 1);
        sketch_.textures.push_back({entry->second, {texture_of(sheet, cutting)}});
        if (count(sketch_.textures) == kMostPictures) {
            throw UserError(fmt::format("at most {} tiles have pictures", kMostPictures));
        }
    } catch (const UserError& error) {
        warn(file, error);
    }
    return entry->second;
}

} // namespace halflight
