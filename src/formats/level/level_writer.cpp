#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "halflight/formats/level/level_file.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <map>
#include <sstream>

// Laid out here rather than by toml++, whose sorted keys and one-line maps nobody would want to edit.

namespace halflight {
namespace {

constexpr const char* kLongQuotes = R"(""")";

std::string toml_string(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string color_map_text(const ColorMap& map, Words names, std::span<const ColorMap> maps) {
    const auto named = std::ranges::find(maps, map);
    if (named != maps.end()) return toml_string(names[named - maps.begin()]);
    std::string digits;
    for (const Color color : map) digits += kHexDigits[color];
    return toml_string(digits);
}

std::string texture_text(const Texture& texture) {
    std::string text = kLongQuotes;
    for (int i = 0; i < count(texture); ++i) {
        if (i % kTextureSize == 0) text += '\n';
        text += texture[i] == kClear ? '.' : kHexDigits[texture[i]];
    }
    return text + '\n' + kLongQuotes;
}

std::string place_text(Vec2 at) {
    return fmt::format("x = {}, y = {}", at.x, at.y);
}

std::string place_table(Vec2 at) {
    return fmt::format("{{ {} }}", place_text(at));
}

template <class Item, class Describe>
std::string join_each(const std::vector<Item>& items, Describe describe, std::string_view separator) {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), describe);
    return fmt::to_string(fmt::join(texts, separator));
}

class LevelWriter {
public:
    explicit LevelWriter(const Level& level) : level_(level) {}

    std::string write() {
        set("format", kLevelFormat);
        set("name", toml_string(level_.name));
        if (!level_.hint.empty()) set("hint", toml_string(level_.hint));
        write_map();
        write_options();
        write_things();
        write_fog();
        write_legend();
        write_music();
        write_textures();
        return std::move(text_);
    }

private:
    template <class Value>
    void set(std::string_view name, const Value& value) {
        text_ += fmt::format("{} = {}\n", name, value);
    }

    template <class Item, class Describe>
    void set_list(std::string_view name, const std::vector<Item>& items, Describe describe) {
        if (items.empty()) return;
        std::string list = "[\n";
        for (const Item& item : items) list += fmt::format("  {{ {} }},\n", describe(item));
        set(name, list + "]");
    }

    std::string sprite_name(SpriteId sprite) const { return toml_string(level_.sprites[sprite].name); }

    void write_map() {
        const WallId main_wall = level_.walls.at(0, 0);
        std::string map = kLongQuotes;
        level_.walls.each_tile([&](Tile tile) {
            const WallId wall = level_.walls[tile];
            if (tile.x == 0) map += '\n';
            if (wall == kFloor || wall == main_wall) {
                map += wall == kFloor ? '.' : '#';
                return;
            }
            const auto index = static_cast<char32_t>(legend_.size());
            append_utf8(map, legend_.try_emplace(wall, index < 26 ? U'A' + index : U'\u0100' + index).first->second);
        });
        set("map", map + '\n' + kLongQuotes);
        set("wall", sprite_name(main_wall - 1));
    }

    void write_options() {
        const Level plain;
        if (level_.ceiling != plain.ceiling) set("ceiling", level_.ceiling);
        if (level_.floor != plain.floor) set("floor", level_.floor);
        if (level_.minimap != plain.minimap) set("minimap", toml_string(name_of(level_.minimap, kMinimapModeNames)));
        if (!level_.allows_throwing) set("throwing", false);
        if (level_.seed != 0) set("seed", level_.seed);
        if (level_.par != 0) set("par", static_cast<double>(level_.par) / kTicksPerSecond);
    }

    std::string describe_lamp(const Lamp& lamp) const {
        const Lamp plain;
        std::string text = fmt::format("{}, radius = {}", place_text(lamp.at), lamp.radius);
        if (lamp.tint) text += ", color = " + color_map_text(*lamp.tint, kTintNames, kTints);
        if (lamp.flicker != plain.flicker) text += fmt::format(", flicker = {}", lamp.flicker);
        if (lamp.wave != plain.wave) text += ", wave = " + toml_string(name_of(lamp.wave, kWaveNames));
        if (lamp.period != plain.period) text += fmt::format(", period = {}", lamp.period);
        if (lamp.speed != plain.speed) text += fmt::format(", speed = {}", lamp.speed);
        if (lamp.sprite) text += ", kind = " + sprite_name(*lamp.sprite);
        if (!lamp.path.empty()) text += fmt::format(", path = [{}]", join_each(lamp.path, place_table, ", "));
        return text;
    }

    void write_things() {
        const auto color_text = [](KeyColor color) { return toml_string(name_of(color, kKeyColorNames)); };
        set("spawn", fmt::format("{{ {}, angle = {} }}", place_text(level_.spawn.at), level_.spawn.angle));
        set("exit", place_table(level_.exit));
        set_list("keys", level_.keys, [&](const Key& key) {
            return place_text(key.at) + (key.color == KeyColor::plain ? "" : ", color = " + color_text(key.color));
        });
        set_list("doors", level_.doors, [&](const Door& door) {
            return fmt::format("x = {}, y = {}, color = {}", door.tile.x, door.tile.y, color_text(door.color));
        });
        set_list("props", level_.props, [&](const Prop& prop) {
            std::string text = place_text(prop.at) + ", kind = " + sprite_name(prop.sprite);
            if (prop.health > 0) text += fmt::format(", health = {}", prop.health);
            if (prop.drop) {
                text += ", drops = " + (prop.drop == KeyColor::plain ? toml_string("key") : color_text(*prop.drop));
            }
            return text;
        });
        set_list("decals", level_.decals, [&](const Decal& decal) {
            return fmt::format("x = {}, y = {}, side = {}, kind = {}{}", decal.tile.x, decal.tile.y, decal.side,
                               sprite_name(decal.sprite),
                               decal.opacity < 1 ? fmt::format(", opacity = {}", decal.opacity) : "");
        });
        set_list("lamps", level_.lamps, [&](const Lamp& lamp) { return describe_lamp(lamp); });
    }

    void write_fog() {
        const Fog& fog = level_.fog;
        text_ += "\n[fog]\n";
        set("mode", toml_string(name_of(fog.mode, kFogModeNames)));
        set("start", fog.start);
        set("max", fog.max);
        set("torch", fog.torch);
        if (fog.color != kDarken) set("color", color_map_text(fog.color, kFogColorNames, kFogColors));
        if (fog.flicker > 0) set("flicker", fog.flicker);
        if (fog.day_length > 0) set("day_length", fog.day_length);
    }

    void write_legend() {
        if (!legend_.empty()) text_ += "\n[legend]\n";
        for (const auto& [wall, character] : legend_) {
            std::string key;
            append_utf8(key, character);
            set(toml_string(key), fmt::format("{{ is = \"wall\", kind = {} }}", sprite_name(wall - 1)));
        }
    }

    void write_music() {
        const Music& music = level_.music;
        if (music == Music{}) return;
        text_ += "\n[music]\n";
        set("tempo", music.tempo);
        set("ambience", toml_string(name_of(music.ambience, kAmbienceNames)));
        set_list("voices", music.voices, [](const Voice& voice) {
            return fmt::format(R"(wave = "{}", volume = {}, notes = "{}")", name_of(voice.timbre, kTimbreNames),
                               voice.volume, join_each(voice.notes, note_name, " "));
        });
    }

    void write_textures() {
        std::string_view header = "\n[textures]\n";
        for (const Sprite& sprite : level_.sprites) {
            const Sprite* builtin = find_builtin_sprite(sprite.name);
            if (builtin != nullptr && *builtin == sprite) continue;
            text_ += std::exchange(header, "");
            const std::string frames = join_each(sprite.frames, texture_text, ", ");
            set(toml_string(sprite.name),
                sprite.is_animated() ? fmt::format("{{ period = {}, frames = [{}] }}", sprite.period, frames) : frames);
        }
    }

    const Level& level_;
    std::map<WallId, char32_t> legend_;
    std::string text_;
};

} // namespace

std::string write_level_file(const Level& level) {
    return LevelWriter(level).write();
}

} // namespace halflight
