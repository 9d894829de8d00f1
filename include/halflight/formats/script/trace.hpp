#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/base/words.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// A count, a measure, a truth or a text.
using FieldValue = std::variant<std::int64_t, double, bool, std::string>;

/// Every value that a field can have. A test against any other would prove nothing, so it is a fault in the script.
struct FieldRange {
    enum class Kind { count, measure, truth, word, key_colors, level_name, campaign_name };

    Kind kind = Kind::truth;
    double lowest = 0; ///< Of a count or a measure.
    double highest = 0;
    Words words;
};
/// The bound of a field that has no other.
inline constexpr double kLargestFieldValue = 1e12;

/// The trace's scalar fields, which are also what `expect` can test.
Words field_names();
const FieldRange& field_range(int field);
FieldValue field_value(int field, const Game& game);
std::string to_string(const FieldValue& value);

/// Makes the trace's lines. Most fields are as they were a tick ago, and keeping their JSON is several times quicker.
class Tracer {
public:
    /// One JSON object and a line break.
    const std::string& line(const Game& game, const std::vector<TextRun>& text);

private:
    std::vector<std::pair<FieldValue, std::string>> fields_;
    std::pair<std::vector<TextRun>, std::string> text_{{}, "[]"};
    std::string line_;
};

} // namespace halflight
