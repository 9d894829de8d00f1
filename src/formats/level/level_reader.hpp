#pragma once

#include "things.hpp"

namespace halflight {

/// Gives a draft its walls and its things. False if there is no map to speak of.
using LayOut = std::function<bool(const Table& file, Draft& draft)>;

void read_level(const Field& root, const ReadNamedFile& read_named, const SharedParts& shared, const LayOut& lay_out,
                LevelFile& result);

} // namespace halflight
