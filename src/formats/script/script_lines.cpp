#include "halflight/formats/script/script_lines.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ios>

namespace halflight {
namespace {

constexpr std::string_view kUnrolled = "with its repeats written out, the script";

} // namespace

ScriptLines::ScriptLines(std::streambuf& text, std::string name, LineOptions options) : options_(std::move(options)) {
    files_.push_back({&text, {nullptr, std::move(name), options_.identity}, {}, {0, options_.lines_before}});
}

std::string ScriptLines::File::where() const {
    return fmt::format("{}:{}", printable(opened.name), at.line);
}

std::string ScriptLines::located(std::string_view message) const {
    std::string text = fmt::format("{}: {}", where(), message);
    for (auto file = files_.rbegin() + 1; file != files_.rend(); ++file) {
        text += (file == files_.rbegin() + 1 ? " (included from " : ", from ") + file->where();
    }
    return is_included() ? text + ')' : text;
}

std::int64_t ScriptLines::weight() const {
    return repeats_.empty() ? 1 : repeats_.back().weight;
}

bool ScriptLines::advance() {
    while (!read_line(files_.back())) {
        if (has_repeat_here()) {
            files_.back().at = repeats_.back().body;
            throw UserError("this repeat has no end in its file");
        }
        if (!is_included()) return false;
        files_.pop_back();
    }
    return true;
}

bool ScriptLines::read_line(File& file) {
    line_.clear();
    std::streambuf& text = *file.text;
    constexpr int kEnd = std::char_traits<char>::eof();
    if (text.sgetc() == kEnd) return false;
    ++file.at.line;
    for (int byte = text.sbumpc(); byte != kEnd && byte != '\n' && line_.size() <= kMaxScriptLine;
         byte = text.sbumpc()) {
        // Windows ends a line with CR LF, and old Macs with CR alone.
        if (byte == '\r' && text.sgetc() != '\n') break;
        if (byte == 0) throw UserError("the script has NUL bytes, as UTF-16 does; save it as UTF-8 text");
        line_ += static_cast<char>(byte);
    }
    require_within("the line", line_.size(), kMaxScriptLine);
    const auto length = static_cast<std::int64_t>(line_.size()) + 1;
    file.at.offset += length;
    count_bytes(length);
    line_.erase(0, line_.size() - without_byte_order_mark(line_).size());
    return true;
}

void ScriptLines::count_bytes(std::int64_t bytes) {
    if (weight() == 0) return;
    bytes_ += bytes;
    require_within("the script", bytes_, kMaxScriptBytes);
    unrolled_bytes_ += bytes * weight();
    require_within(kUnrolled, unrolled_bytes_, kMaxUnrolledBytes);
}

void ScriptLines::begin_repeat(std::int64_t times) {
    if (repeats_.size() == kMaxScriptNesting) {
        throw UserError(fmt::format("repeats are nested deeper than the limit of {}", kMaxScriptNesting));
    }
    require_within(kUnrolled, weight() * times, kMaxUnrolledBytes);
    repeats_.push_back({files_.size(), files_.back().at, options_.repeats ? times - 1 : 0, weight() * times, steps_});
}

void ScriptLines::end_repeat() {
    if (!has_repeat_here()) throw UserError("this end has no repeat before it in its file");
    Repeat& repeat = repeats_.back();
    if (repeat.steps_before == steps_) throw UserError("this repeat has no step in it");
    if (repeat.rounds_left-- == 0) return repeats_.pop_back();
    repeat.weight = 0;
    File& file = files_.back();
    if (file.text->pubseekpos(repeat.body.offset, std::ios::in) != std::streampos(repeat.body.offset)) {
        throw UserError("the script cannot be read again");
    }
    file.at = repeat.body;
}

void ScriptLines::include(const std::string& path) {
    constexpr int kMostIncludes = 10'000;
    if (!options_.open) throw UserError("nothing can be included here");
    if (files_.size() > kMaxScriptNesting) {
        throw UserError(fmt::format("includes are nested deeper than the limit of {}", kMaxScriptNesting));
    }
    if (weight() > 0 && ++includes_ > kMostIncludes) {
        throw UserError(fmt::format("more than the limit of {} includes", kMostIncludes));
    }
    const std::string from_script = path_of(path);
    IncludedFile opened = options_.open(from_script);
    if (std::ranges::any_of(files_, [&](const File& file) { return file.opened.identity == opened.identity; })) {
        throw UserError(fmt::format("{} would include itself", in_quotes(path)));
    }
    std::streambuf* text = opened.text.get();
    files_.push_back({text, std::move(opened), from_script.substr(0, from_script.rfind('/') + 1), {}});
}

} // namespace halflight
