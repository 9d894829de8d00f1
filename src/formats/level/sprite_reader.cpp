#include "sprite_reader.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kMostTextures = 200; // With the built-in ones, still few enough for a WallId.
constexpr int kMostFrames = 64;
constexpr int kLongestPeriod = 216'000;

Texture read_texture(const Field& field) {
    const std::vector<TextRow> rows = field.rows();
    if (count(rows) != kTextureSize) {
        if (field.is_string()) field.refuse(fmt::format("a texture has {} rows, not {}", kTextureSize, rows.size()));
        return {};
    }
    std::string digits;
    for (const TextRow& row : rows) {
        std::string line = lower_case(row.text);
        std::erase(line, ' ');
        if (count(line) != kTextureSize || line.find_first_not_of(".0123456789abcdef") != std::string::npos) {
            field.diagnostics().refuse(
                row.place,
                fmt::format("a texture's row is 8 hex digits, with . for clear, not {}", in_quotes(row.text)));
            line.assign(kTextureSize, '0');
        }
        digits += line;
    }
    return texture_from(digits);
}

Sprite read_sprite(std::string_view name, const Field& field) {
    if (!field.is_table()) return {lower_case(name), {read_texture(field)}, 0};
    const Table table(field, {"frames", "period"});
    Sprite sprite{lower_case(name), {}, table["period"].integer(1, kLongestPeriod).value_or(15)};
    for (const Field& frame : table.require("frames").items(kMostFrames)) sprite.frames.push_back(read_texture(frame));
    if (sprite.frames.empty() && table["frames"]) table["frames"].refuse("frames needs at least one texture");
    if (!sprite.is_animated()) {
        sprite.frames.resize(1);
        sprite.period = 0;
    }
    return sprite;
}

} // namespace

SpriteBook::SpriteBook(const Field& textures) {
    textures.each_entry(kMostTextures, [&](std::string_view name, TextPlace place, const Field& field) {
        if (std::ranges::count(own_, lower_case(name), &Sprite::name) > 0) {
            field.diagnostics().refuse(
                place, fmt::format("texture {} is given twice, in different letter case", in_quotes(name)));
        }
        own_.push_back(read_sprite(name, field));
    });
}

const Sprite* SpriteBook::find(std::string_view name) const {
    const auto own = std::ranges::find(own_, name, &Sprite::name);
    return own != own_.end() ? &*own : find_builtin_sprite(name);
}

SpriteId SpriteBook::use(Level& level, const Field& field, std::string_view fallback) const {
    if (const auto name = field.string(); name && !field.diagnostics().is_full()) {
        if (const Sprite* sprite = find(lower_case(*name))) return level.use(*sprite);
        std::vector<std::string_view> names;
        for (const auto* list : {&own_, &builtin_sprites()}) {
            for (const Sprite& sprite : *list) names.emplace_back(sprite.name);
        }
        field.refuse(unknown_word("texture", *name, names));
    }
    return level.use(*find(fallback));
}

} // namespace halflight
