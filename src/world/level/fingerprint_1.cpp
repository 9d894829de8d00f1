#include "halflight/base/random.hpp"
#include "halflight/base/text.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>

#include <bit>

namespace halflight {
namespace {

/// Frozen as release 1.0.0 had it. No later kind or field belongs here.
class ReleasedDigest {
public:
    explicit ReleasedDigest(const Level& level) : level_(level) {
        const std::string hint = printable(level.hint); // That release read a line break as a question mark.
        add(level.name, hint, level.ceiling, level.floor, level.spawn.at, level.spawn.angle, level.exit);
        add(level.walls.width(), level.walls.height());
        for (const WallId wall : level.walls.values()) add(wall == kFloor ? 0 : look(wall - 1));
        add(level.keys, level.props, level.decals, level.doors, level.lamps);
        const Fog& fog = level.fog;
        add(fog.mode, fog.start, fog.max, fog.torch, fog.color, fog.flicker, fog.day_length);
        add(level.minimap, level.allows_throwing, level.seed, level.par);
    }
    std::uint64_t value() const { return value_; }

private:
    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }
    template <class Value>
    void add_one(const Value& value) {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            value_ = combine(value_, static_cast<std::uint64_t>(value));
        } else {
            add(value.size());
            for (const auto& item : value) add(item);
        }
    }
    template <class Value>
    void add_one(const std::optional<Value>& value) {
        add(value.has_value());
        if (value) add(*value);
    }
    void add_one(char byte) { add(static_cast<unsigned char>(byte)); }
    void add_one(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); } // -0 counts as 0.
    void add_one(Vec2 place) { add(place.x, place.y); }
    void add_one(const Key& key) { add(key.at, key.color); }
    void add_one(const Prop& prop) { add(prop.at, look(prop.sprite), prop.health, prop.drop); }
    void add_one(const Decal& decal) { add(decal.tile.x, decal.tile.y, decal.side, look(decal.sprite), decal.opacity); }
    void add_one(const Door& door) { add(door.tile.x, door.tile.y, door.color); }
    void add_one(const Lamp& lamp) {
        add(lamp.at, lamp.radius, lamp.tint, lamp.flicker, lamp.wave, lamp.period, lamp.path, lamp.speed);
        add(lamp.sprite ? look(*lamp.sprite) : 0);
    }

    /// A sprite counts by how it looks, not by its place in the list, which depends on the order of the file.
    std::uint64_t look(SpriteId id) {
        looks_.resize(level_.sprites.size());
        if (looks_[id] == 0) {
            looks_[id] = combine(1, level_.sprites[id].period);
            for (const Texture& frame : level_.sprites[id].frames) {
                for (const Texel texel : frame) looks_[id] = combine(looks_[id], texel + 1);
            }
        }
        return looks_[id];
    }

    const Level& level_;
    std::vector<std::uint64_t> looks_;
    std::uint64_t value_ = 0;
};

} // namespace

std::string fingerprint_1(const Level& level) {
    return fmt::format("{:016x}", ReleasedDigest(level).value());
}

} // namespace halflight
