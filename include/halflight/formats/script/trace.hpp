#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/base/words.hpp"
#include "halflight/game/game.hpp"

#include <functional>

namespace halflight {

/// A count, a measure, a truth or a text.
using FieldValue = std::variant<std::int64_t, double, bool, std::string>;

/// Every value that a field can have. A test against any other would prove nothing, so it is a fault in the script.
struct FieldRange {
    enum class Kind { count, measure, truth, word, text, key_colors, level_name, campaign_name };

    Kind kind = Kind::truth;
    double lowest = 0; ///< Of a count or a measure.
    double highest = 0;
    Words words;
};
/// The bound of a field that has no other.
inline constexpr double kLargestFieldValue = 1e12;

/// What `expect` can test: one of the trace's fields, or a field of one thing.
struct Subject {
    std::string name;
    FieldRange range;
    std::function<FieldValue(const Game&)> read;
};

/// The trace's scalar fields.
Words field_names();
/// Throws a UserError if there is none of that name.
Subject find_subject(std::string_view name);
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
