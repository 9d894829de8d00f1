#include "field_lists.hpp"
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
        if (i % texture.side() == 0) text += '\n';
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

std::string joined(const std::vector<std::string>& texts) {
    return fmt::to_string(fmt::join(texts, ", "));
}

/// An array of tables, one to a line.
template <class Item, class Describe>
std::string list_text(const std::vector<Item>& items, Describe describe) {
    std::string list = "[\n";
    for (const Item& item : items) list += fmt::format("  {{ {} }},\n", describe(item));
    return list + "]";
}

class LevelWriter {
public:
    explicit LevelWriter(const Level& level) : level_(level) {}

    std::string write() {
        set("format", kLevelFormat);
        set_fields(level_, kHeadingFields);
        write_map();
        set_fields(level_, kOptionFields);
        write_things();
        text_ += "\n[fog]\n";
        set_fields(level_.fog, kFogFields);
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

    static std::string value_text(auto number, Between /*rule*/) { return fmt::to_string(number); }
    static std::string value_text(auto word, const OneOf& rule) { return toml_string(name_of(word, rule.names)); }
    std::string value_text(SpriteId sprite, SpriteName /*rule*/) const { return sprite_name(sprite); }
    static std::string value_text(const ColorMap& tint, TintName /*rule*/) {
        return color_map_text(tint, kTintNames, kTints);
    }
    static std::string value_text(const auto& stops, Stops /*rule*/) {
        return "[" + join_each(stops, place_table, ", ") + "]";
    }
    static std::string value_text(const ColorMap& fog, FogColorName /*rule*/) {
        return color_map_text(fog, kFogColorNames, kFogColors);
    }
    static std::string value_text(const std::string& text, Text /*rule*/) { return toml_string(text); }
    static std::string value_text(bool truth, Truth /*rule*/) { return fmt::to_string(truth); }
    static std::string value_text(Color color, ColorName /*rule*/) { return fmt::to_string(int{color}); }
    static std::string value_text(double angle, Angle /*rule*/) { return fmt::to_string(angle); }
    static std::string value_text(Ticks ticks, Duration /*rule*/) {
        return fmt::to_string(static_cast<double>(ticks) / kTicksPerSecond);
    }
    static std::string value_text(const std::vector<Note>& notes, Notes /*rule*/) {
        return toml_string(join_each(notes, note_name, " "));
    }
    std::string value_text(const std::vector<Voice>& voices, Voices /*rule*/) const {
        return list_text(voices, [&](const Voice& voice) { return joined(assignments(voice, kVoiceFields)); });
    }

    /// Each field as `name = value`, and whether it is written even at its default.
    std::vector<std::pair<std::string, bool>> field_texts(const auto& whole, auto fields) const {
        std::vector<std::pair<std::string, bool>> texts;
        fields(whole, [&](std::string_view name, const auto& value, const auto& rule) {
            const auto text = [&](const auto& given) {
                return fmt::format("{} = {}", name, this->value_text(given, rule));
            };
            if constexpr (requires { value.has_value(); }) {
                texts.emplace_back(value ? text(*value) : "", false);
            } else {
                texts.emplace_back(text(value), rule.is_always_written);
            }
        });
        return texts;
    }

    /// The fields that are worth writing, after those in `texts`.
    template <class Value, class Fields>
    std::vector<std::string> assignments(const Value& value, Fields fields, std::vector<std::string> texts = {}) const {
        const auto defaults = field_texts(Value{}, fields);
        const auto given = field_texts(value, fields);
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (given[i].second || given[i] != defaults[i]) texts.push_back(given[i].first);
        }
        return texts;
    }

    void set_fields(const auto& value, auto fields) {
        for (const std::string& line : assignments(value, fields)) text_ += line + '\n';
    }

    template <class Kind>
    void write_kind(Kind /*kind*/) {
        using Thing = typename Kind::Thing;
        const auto describe = [&](const Thing& thing) {
            const auto fields = [](const Thing& each, auto field) { Thing::fields(each, field); };
            return joined(assignments(thing, fields, {place_text(thing.*Kind::kPlace)}));
        };
        if (!Kind::in(level_).empty()) set(Kind::kListName, list_text(Kind::in(level_), describe));
    }

    void write_things() {
        set("spawn", "{ " + joined(assignments(level_.spawn, kSpawnFields, {place_text(level_.spawn.at)})) + " }");
        set("exit", place_table(level_.exit));
        Kinds::each([this](auto kind) { this->write_kind(kind); });
    }

    void write_legend() {
        if (!legend_.empty()) text_ += "\n[legend]\n";
        for (const auto& [wall, character] : legend_) {
            set(toml_string(utf8_of(character)), fmt::format("{{ is = \"wall\", kind = {} }}", sprite_name(wall - 1)));
        }
    }

    void write_music() {
        if (level_.music == Music{}) return;
        text_ += "\n[music]\n";
        set_fields(level_.music, kMusicFields);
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
