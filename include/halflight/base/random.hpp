#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace halflight {

/// SplitMix64's finaliser: a well-mixed number for any input.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
}

inline constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15U;

/// One seed out of two.
constexpr std::uint64_t combine(std::uint64_t seed, std::uint64_t part) {
    return scramble(scramble(seed + kGoldenStep) + part * kGoldenStep);
}

/// The `position`th number of a seed's stream, from 0 up to 1. It needs no state, so any tick can be drawn alone.
constexpr double noise(std::uint64_t seed, std::uint64_t position) {
    return static_cast<double>(combine(seed, position) >> 11U) * 0x1p-53;
}

/// Seeded choices. The standard's distributions and shuffle differ between libraries, and a seed must not.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() { return scramble(state_ += kGoldenStep); }
    /// Both ends included.
    int between(int low, int high) {
        return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1));
    }
    bool percent(int chance) { return between(0, 99) < chance; }

    template <class List>
    const auto& pick(const List& items) {
        return items[next() % items.size()];
    }
    template <class T>
    void shuffle(std::vector<T>& items) {
        for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[next() % left]);
    }

private:
    std::uint64_t state_;
};

} // namespace halflight
