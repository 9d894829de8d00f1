#include "halflight/formats/script/trace.hpp"

#include "halflight/formats/level/level_file.hpp"
#include "halflight/formats/script/answers.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/lighting.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {
namespace {

using Json = nlohmann::ordered_json;

/// The game, with its light worked out only if a field asks for it.
class Probe {
public:
    explicit Probe(const Game& probed) : game(probed), world(probed.world) {}

    const Lighting& lighting() { return lighting_ ? *lighting_ : lighting_.emplace(world); }

    /// How many of the things pass `test(world, index)`.
    std::int64_t count_of(const auto& things, auto test) const {
        std::int64_t passed = 0;
        for (int i = 0; i < count(things); ++i) passed += test(world, i) ? 1 : 0;
        return passed;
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
    FieldRange range;
    FieldValue (*read)(Probe&);
};

using Kind = FieldRange::Kind;

constexpr FieldRange whole(int lowest, std::int64_t highest = static_cast<std::int64_t>(kLargestFieldValue)) {
    return {Kind::count, static_cast<double>(lowest), static_cast<double>(highest)};
}

constexpr FieldRange between(double lowest, double highest) {
    return {Kind::measure, lowest, highest};
}

constexpr FieldRange a_word_of(Words words) {
    return {.kind = Kind::word, .words = words};
}

constexpr FieldRange kOnTheMap = between(0, kMaxMapSide);
constexpr FieldRange kAnyAngle = between(-kLargestFieldValue, kLargestFieldValue);
// --fog-start can push the fog's far end out to twice the limit, and noon doubles that.
constexpr FieldRange kFogReach = between(0, 4 * kMaxFogDistance);

// clang-format off
constexpr auto kFields = std::to_array<TraceField>({
    {"tick",           whole(0),                    [](Probe& p) -> FieldValue { return p.game.tick; }},
    {"screen",         a_word_of(kScreenNames),     [](Probe& p) -> FieldValue { return std::string(name_of(p.game.screen(), kScreenNames)); }},
    {"level",          {Kind::level_name},          [](Probe& p) -> FieldValue { return p.world.level().name; }},
    {"x",              kOnTheMap,                   [](Probe& p) -> FieldValue { return p.world.player.at.x; }},
    {"y",              kOnTheMap,                   [](Probe& p) -> FieldValue { return p.world.player.at.y; }},
    {"angle",          kAnyAngle,                   [](Probe& p) -> FieldValue { return p.world.player.angle; }},
    {"keys_left",      whole(0, 2LL * kMaxThings),  [](Probe& p) -> FieldValue { return std::int64_t{p.world.keys_left}; }},
    {"exit_open",      {Kind::truth},               [](Probe& p) -> FieldValue { return p.world.exit_open; }},
    {"curtain",        whole(0, kScreenSize / 2),   [](Probe& p) -> FieldValue { return std::int64_t{p.game.curtain.share_of(kHorizon)}; }},
    {"campaign",       {Kind::campaign_name},       [](Probe& p) -> FieldValue { return p.game.campaign->name; }},
    {"level_number",   whole(1),                    [](Probe& p) -> FieldValue { return std::int64_t{p.game.playthrough.index + 1}; }},
    {"time",           whole(0),                    [](Probe& p) -> FieldValue { return p.world.ticks; }},
    {"won",            {Kind::truth},               [](Probe& p) -> FieldValue { return p.world.won; }},
    {"stars",          whole(0, 3),                 [](Probe& p) -> FieldValue {
        return std::int64_t{p.game.playthrough.scores.empty() ? 0 : p.game.playthrough.scores.back().stars}; }},
    {"keys_held",      {Kind::key_colors},          [](Probe& p) -> FieldValue { return colors_on(p.world.ring); }},
    {"doors_open",     whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return p.count_of(p.world.opened, [](const World& w, int i) { return Doors::openness(w, i) >= 1; }); }},
    {"props_left",     whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return count(p.world.damage) - p.count_of(p.world.damage, is_broken); }},
    {"prop_health",    whole(0, kMostHealth),       [](Probe& p) -> FieldValue { return p.prop_health(); }},
    {"torch",          a_word_of(kTorchStateNames), [](Probe& p) -> FieldValue { return std::string(name_of(p.world.torch.state, kTorchStateNames)); }},
    {"torch_x",        kOnTheMap,                   [](Probe& p) -> FieldValue { return torch_place(p.world).x; }},
    {"torch_y",        kOnTheMap,                   [](Probe& p) -> FieldValue { return torch_place(p.world).y; }},
    {"torch_strength", between(0, kMaxFogDistance), [](Probe& p) -> FieldValue { return p.lighting().torch; }},
    {"fog",            a_word_of(kFogModeNames),    [](Probe& p) -> FieldValue { return std::string(name_of(p.lighting().mode, kFogModeNames)); }},
    {"fog_start",      kFogReach,                   [](Probe& p) -> FieldValue { return p.lighting().start; }},
    {"fog_max",        kFogReach,                   [](Probe& p) -> FieldValue { return p.lighting().max; }},
    {"light",          between(0, 1),               [](Probe& p) -> FieldValue { return p.lighting().lamplight_at(p.world.player.at).brightness; }},
    {"caught",         whole(0),                    [](Probe& p) -> FieldValue { return std::int64_t{p.world.caught}; }},
    {"chasing",        whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return p.count_of(p.world.creature_roused, [](const World& w, int i) { return w.creature_roused[i] != kNever; }); }},
    {"flame",          between(0, 1),               [](Probe& p) -> FieldValue { return flame_left(p.world); }},
    {"lamps_lit",      whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return p.count_of(p.world.level().lamps, Lamps::is_on); }},
    {"switches_on",    whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return p.count_of(p.world.pulled, Switches::is_on); }},
    {"plates_down",    whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return p.count_of(p.world.weighed, Plates::is_on); }},
    {"gates_open",     whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return std::int64_t{std::ranges::count(p.world.raised, kGateTicks)}; }},
    {"secrets_found",  whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return std::int64_t{secrets_found(p.world)}; }},
    {"treasures",      whole(0, kMaxThings),        [](Probe& p) -> FieldValue { return std::int64_t{treasures_taken(p.world)}; }},
    {"hooded",         {Kind::truth},               [](Probe& p) -> FieldValue { return p.world.torch.is_hooded; }},
    {"pack_dropped",   {Kind::truth},               [](Probe& p) -> FieldValue { return p.world.pack.has_value(); }},
    {"lives",          whole(0),                    [](Probe& p) -> FieldValue { return std::int64_t{p.game.playthrough.descent ? p.game.playthrough.descent->lives : 0}; }},
    {"reading_sign",   {Kind::truth},               [](Probe& p) -> FieldValue { return !sign_in_view(p.world).empty(); }},
});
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

Subject find_subject(std::string_view name) {
    if (name.find_first_of("[.") != std::string_view::npos) return thing_subject(name);
    const TraceField* field = &kFields[require_word("field", name, field_names())];
    return {std::string(field->name), field->range, [field](const Game& game) {
                Probe probe(game);
                return field->read(probe);
            }};
}

std::string to_string(const FieldValue& value) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

const std::string& Tracer::line(const Game& game, const std::vector<TextRun>& text) {
    Probe probe(game);
    fields_.resize(kFields.size());
    line_ = "{";
    for (std::size_t i = 0; i < kFields.size(); ++i) {
        auto& [last, json] = fields_[i];
        if (FieldValue value = kFields[i].read(probe); json.empty() || value != last) {
            json.assign("\"").append(kFields[i].name).append("\":");
            // Two counts change in every tick, and the library takes long to set out on each value.
            const bool is_count = std::holds_alternative<std::int64_t>(value);
            json.append(is_count ? to_string(value)
                                 : std::visit([](const auto& held) { return Json(held).dump(); }, value)) += ',';
            last = std::move(value);
        }
        line_ += json;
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
