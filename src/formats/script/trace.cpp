#include "halflight/formats/script/trace.hpp"

#include "halflight/world/collision.hpp"
#include "halflight/world/light/lighting.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {
namespace {

/// The game, with its light worked out only if a field asks for it.
class Probe {
public:
    explicit Probe(const Game& probed) : game(probed), world(probed.world) {}

    const Lighting& lighting() { return lighting_ ? *lighting_ : lighting_.emplace(world); }
    Vec2 torch_at() const { return world.torch.state == TorchState::held ? world.player.at : world.torch.at; }

    std::int64_t props_left() const {
        std::int64_t left = 0;
        for (int prop = 0; prop < count(world.damage); ++prop) left += is_broken(world, prop) ? 0 : 1;
        return left;
    }
    std::int64_t doors_open() const {
        std::int64_t open = 0;
        for (int door = 0; door < count(world.opened); ++door) open += door_openness(world, door) < 1 ? 0 : 1;
        return open;
    }
    std::int64_t prop_health() const {
        const auto prop = prop_in_reach(world);
        return prop ? health_left(world, *prop) : 0;
    }

    const Game& game;
    const World& world;

private:
    std::optional<Lighting> lighting_;
};

struct TraceField {
    std::string_view name;
    FieldType type;
    FieldValue (*read)(Probe&);
};

// clang-format off
constexpr std::array<TraceField, 26> kFields{{
    {"tick",           FieldType::number, [](Probe& p) -> FieldValue { return p.game.tick; }},
    {"screen",         FieldType::text,   [](Probe& p) -> FieldValue { return std::string(name_of(p.game.screen, kScreenNames)); }},
    {"level",          FieldType::text,   [](Probe& p) -> FieldValue { return p.world.level().name; }},
    {"x",              FieldType::number, [](Probe& p) -> FieldValue { return p.world.player.at.x; }},
    {"y",              FieldType::number, [](Probe& p) -> FieldValue { return p.world.player.at.y; }},
    {"angle",          FieldType::number, [](Probe& p) -> FieldValue { return p.world.player.angle; }},
    {"keys_left",      FieldType::number, [](Probe& p) -> FieldValue { return std::int64_t{p.world.keys_left}; }},
    {"exit_open",      FieldType::truth,  [](Probe& p) -> FieldValue { return p.world.exit_open; }},
    {"curtain",        FieldType::number, [](Probe& p) -> FieldValue { return std::int64_t{p.game.curtain.share_of(kHorizon)}; }},
    {"campaign",       FieldType::text,   [](Probe& p) -> FieldValue { return p.game.campaign->name; }},
    {"level_number",   FieldType::number, [](Probe& p) -> FieldValue { return std::int64_t{p.game.playthrough.index + 1}; }},
    {"time",           FieldType::number, [](Probe& p) -> FieldValue { return p.world.ticks; }},
    {"won",            FieldType::truth,  [](Probe& p) -> FieldValue { return p.world.won; }},
    {"stars",          FieldType::number, [](Probe& p) -> FieldValue {
        return std::int64_t{p.game.playthrough.scores.empty() ? 0 : p.game.playthrough.scores.back().stars}; }},
    {"keys_held",      FieldType::text,   [](Probe& p) -> FieldValue { return colors_on(p.world.ring); }},
    {"doors_open",     FieldType::number, [](Probe& p) -> FieldValue { return p.doors_open(); }},
    {"props_left",     FieldType::number, [](Probe& p) -> FieldValue { return p.props_left(); }},
    {"prop_health",    FieldType::number, [](Probe& p) -> FieldValue { return p.prop_health(); }},
    {"torch",          FieldType::text,   [](Probe& p) -> FieldValue { return std::string(name_of(p.world.torch.state, kTorchStateNames)); }},
    {"torch_x",        FieldType::number, [](Probe& p) -> FieldValue { return p.torch_at().x; }},
    {"torch_y",        FieldType::number, [](Probe& p) -> FieldValue { return p.torch_at().y; }},
    {"torch_strength", FieldType::number, [](Probe& p) -> FieldValue { return p.lighting().torch; }},
    {"fog",            FieldType::text,   [](Probe& p) -> FieldValue { return std::string(name_of(p.lighting().mode, kFogModeNames)); }},
    {"fog_start",      FieldType::number, [](Probe& p) -> FieldValue { return p.lighting().start; }},
    {"fog_max",        FieldType::number, [](Probe& p) -> FieldValue { return p.lighting().max; }},
    {"light",          FieldType::number, [](Probe& p) -> FieldValue { return p.lighting().glow_at(p.world.player.at).brightness; }},
}};
// clang-format on

} // namespace

Words field_names() {
    static const auto names = [] {
        std::array<std::string_view, kFields.size()> all;
        std::ranges::transform(kFields, all.begin(), &TraceField::name);
        return all;
    }();
    return names;
}

FieldType field_type(int field) {
    return kFields[field].type;
}

FieldValue field_value(int field, const Game& game) {
    Probe probe(game);
    return kFields[field].read(probe);
}

std::string to_string(const FieldValue& value) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

const std::string& Tracer::line(const Game& game, const std::vector<TextRun>& text) {
    using Json = nlohmann::ordered_json;
    Probe probe(game);
    fields_.resize(kFields.size());
    line_ = "{";
    for (std::size_t i = 0; i < kFields.size(); ++i) {
        auto& [last, json] = fields_[i];
        if (FieldValue value = kFields[i].read(probe); json.empty() || value != last) {
            json = std::visit([](const auto& held) { return Json(held).dump(); }, value);
            last = std::move(value);
        }
        line_.append("\"").append(kFields[i].name).append("\":").append(json) += ',';
    }
    if (text != text_.first) {
        Json runs = Json::array();
        for (const TextRun& run : text) {
            runs.push_back({{"x", run.x}, {"y", run.y}, {"color", run.color}, {"text", run.text}});
        }
        text_ = {text, runs.dump()};
    }
    return line_.append("\"text\":").append(text_.second).append("}\n");
}

} // namespace halflight
