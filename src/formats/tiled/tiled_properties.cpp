#include "../level/field_lists.hpp"
#include "halflight/base/text.hpp"
#include "tiled_map.hpp"

namespace halflight {

void name_colors(std::string_view kind, Settings& settings) {
    constexpr std::array<Rgb, 5> kTintLooks{{{255, 170, 60}, {255, 0, 0}, {0, 255, 0}, {40, 100, 255}, {190, 40, 255}}};
    constexpr std::array<Rgb, 4> kKeyLooks{{{255, 0, 0}, {40, 100, 255}, {0, 200, 0}, {255, 230, 0}}};
    constexpr std::array<Rgb, 3> kFogLooks{{{0, 0, 0}, {30, 40, 90}, {190, 190, 190}}};
    for (auto& [name, value] : settings) {
        const auto rgb = value.starts_with('#') ? parse_rgb(value) : std::nullopt;
        if (!rgb) continue;
        if (name == "floor" || name == "ceiling") value = kColorNames[nearest_color(*rgb)];
        if (name == "fog.color") value = kFogColorNames[nearest_color(*rgb, kFogLooks)];
        if (name != "color" && name != "drops") continue;
        value = kind == Lamps::kName ? kTintNames[nearest_color(*rgb, kTintLooks)]
                                     : kKeyColorNames[1 + nearest_color(*rgb, kKeyLooks)];
    }
}

void drop_unknown(TiledMap& map, Xml owner, Words fields, Settings& settings) {
    std::erase_if(settings, [&](const auto& setting) {
        const std::string& name = setting.first;
        const auto is_it = [&](std::string_view field) {
            return field.ends_with('.') ? name.starts_with(field) : name == field;
        };
        if (std::ranges::any_of(fields, is_it)) return false;
        if (map.sketch.warnings.size() >= Diagnostics::kMostKept) return true;
        const std::string why = fields.empty() ? "left out the property " + in_quotes(name)
                                               : "left out an " + unknown_word("property", name, fields);
        map.sketch.warnings.push_back({Severity::warning, map.file.place_of(owner), why});
        return true;
    });
}

} // namespace halflight
