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

std::string place_text(auto at) {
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
        level_.walls.each_place([&](Tile tile) {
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

    static std::string value_text(auto number, Between /*rule*/) { return fmt::to_string(number); }
    static std::string value_text(auto word, const OneOf& rule) { return toml_string(name_of(word, rule.names)); }
    std::string value_text(SpriteId sprite, SpriteName /*rule*/) const { return sprite_name(sprite); }
    static std::string value_text(const ColorMap& tint, TintName /*rule*/) {
        return color_map_text(tint, kTintNames, kTints);
    }
    static std::string value_text(const auto& stops, Stops /*rule*/) {
        return "[" + join_each(stops, place_table, ", ") + "]";
    }

    /// Each field as `, name = value`, and whether it is written even at its default.
    template <class Thing>
    std::vector<std::pair<std::string, bool>> field_texts(const Thing& thing) const {
        std::vector<std::pair<std::string, bool>> texts;
        Thing::fields(thing, [&](std::string_view name, const auto& value, const auto& rule) {
            const auto text = [&](const auto& given) {
                return fmt::format(", {} = {}", name, this->value_text(given, rule));
            };
            if constexpr (requires { value.has_value(); }) {
                texts.emplace_back(value ? text(*value) : "", false);
            } else {
                texts.emplace_back(text(value), rule.is_always_written);
            }
        });
        return texts;
    }

    template <class Kind>
    void write_kind(Kind /*kind*/) {
        const auto defaults = field_texts(typename Kind::Thing{});
        set_list(Kind::kListName, Kind::in(level_), [&](const typename Kind::Thing& thing) {
            std::string text = place_text(thing.*Kind::kPlace);
            const auto fields = field_texts(thing);
            for (std::size_t i = 0; i < fields.size(); ++i) {
                if (fields[i].second || fields[i] != defaults[i]) text += fields[i].first;
            }
            return text;
        });
    }

    void write_things() {
        set("spawn", fmt::format("{{ {}, angle = {} }}", place_text(level_.spawn.at), level_.spawn.angle));
        set("exit", place_table(level_.exit));
        Kinds::each([this](auto kind) { this->write_kind(kind); });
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
            set(toml_string(utf8_of(character)), fmt::format("{{ is = \"wall\", kind = {} }}", sprite_name(wall - 1)));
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
