#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/base/words.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// A count, a measure, a truth or a text.
using FieldValue = std::variant<std::int64_t, double, bool, std::string>;
enum class FieldType { number, truth, text };

/// The trace's scalar fields, which are also what `expect` can test.
Words field_names();
FieldType field_type(int field);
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
