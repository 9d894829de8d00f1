#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

namespace halflight {

inline constexpr std::size_t kMaxScriptBytes = 32 << 20;
inline constexpr std::size_t kMaxScriptLine = 1 << 20;
/// With every round of each repeat written out. This is what bounds a repeat of steps that take no tick.
inline constexpr std::int64_t kMaxUnrolledBytes = 128 << 20;
/// Of repeats, and of includes.
inline constexpr std::size_t kMaxScriptNesting = 16;

struct IncludedFile {
    std::unique_ptr<std::streambuf> text;
    std::string name;
    std::string identity; ///< The same by whatever path the file is reached.
};
/// Takes a path from the script's folder. Throws a UserError if the file cannot be read.
using OpenInclude = std::function<IncludedFile(const std::string& path)>;

struct LineOptions {
    bool repeats = true; ///< Or else each line is read once, which finds every fault and every excess quickly.
    OpenInclude open;
    std::string identity; ///< Of the script itself.
    std::int64_t lines_before = 0;
};

/// A script's lines in the order in which they are carried out. A repeat seeks back in its file, and so keeps no text.
/// Faults are UserErrors without their place.
class ScriptLines {
public:
    ScriptLines(std::streambuf& text, std::string name, LineOptions options);

    /// False at the end.
    bool advance();
    const std::string& line() const { return line_; }

    /// Notes that the line is a step, of which every repeat needs one.
    void count_step() { ++steps_; }
    void begin_repeat(std::int64_t times);
    void end_repeat();
    void include(const std::string& path);

    /// How many times the line will be carried out in all, or 0 if it has been read before.
    std::int64_t weight() const;
    bool is_included() const { return files_.size() > 1; }
    /// Of the line's file, from the script's folder. It is empty or ends in a slash.
    const std::string& folder() const { return files_.back().folder; }
    /// A path that the line names, from the script's folder.
    std::string path_of(const std::string& named) const { return named.starts_with('/') ? named : folder() + named; }
    /// "name:line"
    std::string where() const { return files_.back().where(); }
    /// "name:line: message", and the includes that led there.
    std::string located(std::string_view message) const;

private:
    struct Position {
        std::int64_t offset = 0;
        std::int64_t line = 0;
    };
    struct File {
        std::streambuf* text = nullptr;
        IncludedFile opened;
        std::string folder;
        Position at;

        std::string where() const;
    };
    struct Repeat {
        std::size_t depth = 0; ///< Of its file.
        Position body;
        std::int64_t rounds_left = 0;
        std::int64_t weight = 0;
        std::int64_t steps_before = 0;
    };

    bool read_line(File& file);
    void count_bytes(std::int64_t bytes);
    bool has_repeat_here() const { return !repeats_.empty() && repeats_.back().depth == files_.size(); }

    LineOptions options_;
    std::vector<File> files_;
    std::vector<Repeat> repeats_;
    std::string line_;
    std::size_t bytes_ = 0;
    std::int64_t unrolled_bytes_ = 0;
    std::int64_t steps_ = 0;
    int includes_ = 0;
};

} // namespace halflight
