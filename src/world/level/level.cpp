#include "halflight/world/level/level.hpp"

#include "halflight/base/random.hpp"

#include <fmt/ranges.h>

#include <bit>

namespace halflight {
namespace {

/// Folds a level's values into one number that is the same on every platform.
/// Saves and recordings store it, so a field that is added later must count only when a level sets it.
class Digest {
public:
    explicit Digest(const Level& level) : level_(level) {
        add(level.name, level.hint, level.ceiling, level.floor, level.spawn.at, level.spawn.angle, level.exit);
        add(level.walls.width(), level.walls.height());
        for (const WallId wall : level.walls.values()) add(wall == kFloor ? 0 : look(wall - 1));
        add_kind<Keys>();
        add_kind<Props>();
        add_kind<Decals>();
        add_kind<Doors>();
        add_kind<Lamps>();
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
    void add_one(Tile tile) { add(tile.x, tile.y); }

    template <class Kind>
    void add_kind() {
        add(Kind::in(level_).size());
        for (const auto& thing : Kind::in(level_)) {
            add(thing.*Kind::kPlace);
            Kind::Thing::fields(thing,
                                [this]<class Rule>(std::string_view /*name*/, const auto& value, const Rule& /*rule*/) {
                                    if constexpr (std::is_same_v<Rule, SpriteName>) {
                                        const std::optional<SpriteId> sprite = value;
                                        this->add(sprite ? look(*sprite) : 0);
                                    } else {
                                        this->add(value);
                                    }
                                });
        }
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

std::optional<std::string> inside_wall(const Level& level, std::string_view what, Vec2 at) {
    if (!level.is_wall(tile_at(at))) return std::nullopt;
    return fmt::format("the {} at {},{} is inside a wall", what, at.x, at.y);
}

SpriteId Level::use(const Sprite& sprite) {
    const auto found = std::ranges::find(sprites, sprite.name, &Sprite::name);
    if (found != sprites.end()) return static_cast<SpriteId>(found - sprites.begin());
    sprites.push_back(sprite);
    return count(sprites) - 1;
}

std::string fingerprint(const Level& level) {
    return fmt::format("{:016x}", Digest(level).value());
}

} // namespace halflight
