#pragma once

#include <cstdint>
#include <initializer_list>

namespace halflight {

/// A set of the values of a small enum, or of small numbers.
template <class Enum>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(std::initializer_list<Enum> values) {
        for (const Enum value : values) add(value);
    }

    static constexpr Flags all() {
        Flags every;
        every.bits_ = ~0U;
        return every;
    }

    constexpr bool has(Enum value) const { return (bits_ & bit(value)) != 0; }
    constexpr bool any() const { return bits_ != 0; }
    constexpr void add(Enum value) { bits_ |= bit(value); }
    constexpr void add(Flags others) { bits_ |= others.bits_; }
    constexpr void remove(Flags others) { bits_ &= ~others.bits_; }
    bool operator==(const Flags&) const = default;

private:
    static constexpr std::uint32_t bit(Enum value) { return 1U << static_cast<unsigned>(value); }

    std::uint32_t bits_ = 0;
};

} // namespace halflight
