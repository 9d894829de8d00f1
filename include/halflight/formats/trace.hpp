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

/// Makes the trace's lines.
class Tracer {
public:
    Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    /// One JSON object and a line break.
    std::string line(const Game& game, const std::vector<TextRun>& text);

private:
    struct Memory;
    std::unique_ptr<Memory> memory_; ///< The last line's object: refilling it is several times quicker than a new one.
};

} // namespace halflight
