#pragma once

// Arithmetic for the loops over a column's rows, in forms that compilers vectorise.

#include <cmath>

namespace halflight {

/// Calls `pass(row)` for the rows from `first` to before `end`, and for a few beside them, so that none is left over
/// from the last vector. `pass` should have no branch and no look-up.
inline void in_vectors(int first, int end, auto pass) {
    constexpr int kLanes = 4;
    const int past = (end + kLanes - 1) & -kLanes;
    for (int row = first & -kLanes; row < past; ++row) pass(row);
}

// These have no comparison, which compilers would turn into a tree of masks in the loops that they vectorise.
inline float larger(float one, float other) {
    return 0.5F * (one + other + std::abs(one - other));
}
/// Kept from 0 to 1.
inline float saturate(float value) {
    return 0.5F * (1 + std::abs(value) - std::abs(value - 1));
}

/// Of a number that is not below zero.
inline float fraction(float value) {
    return value - static_cast<float>(static_cast<int>(value));
}

/// From -0.5 to 0.5, the same for a cell of a surface at every look. Unlike `noise`, it vectorises.
inline float speckle(int x, int y) {
    const float mixed = 1 + fraction(0.7548777F * static_cast<float>(x) + 0.5698403F * static_cast<float>(y));
    return fraction(97 * mixed * mixed) - 0.5F;
}

} // namespace halflight
