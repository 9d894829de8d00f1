#pragma once

#include "halflight/app/script/script_tests.hpp"

namespace halflight {

/// The game of `run --step`: each line is carried out whole, or not at all, and gets one line of JSON.
class Stepper {
public:
    /// Throws a UserError if the flags ask for no game that can be had.
    Stepper(Assignments flags, TestOptions options);

    /// Ends in a line break.
    std::string answer(std::string_view line);
    /// Whether a test or a walk has failed. A line that was only mistaken does not count.
    bool has_failed() const { return has_failed_; }
    bool is_in_repeat() const { return depth_ > 0; }

private:
    /// What the lines before the first step ask for.
    struct Opening {
        ScriptHeader header;
        Game game;
        KnownNames names;
    };
    struct Moment {
        std::shared_ptr<Opening> opening;
        Game game;
        bool has_steps = false;
        std::optional<Screen> expected_screen;
    };

    std::shared_ptr<Opening> open(const ScriptHeader& header);
    std::string respond(std::string_view line);
    std::string obey(std::string_view command, std::string_view name);
    std::string state(std::string_view name = {}, std::string_view json = {});
    void gather(std::string_view command, std::string_view line);
    ScriptReader read(std::streambuf& text, bool repeats, std::int64_t lines_before, bool has_steps);
    void run(const std::string& lines, std::int64_t lines_before);
    std::string located(std::string_view message) const;

    Assignments flags_;
    TestOptions options_;
    FileGuard inputs_;
    Moment now_;
    Moment trial_; ///< Where a line is played, to be kept if it succeeds.
    std::map<std::string, Moment> snapshots_;
    bool replaces_levels_ = false; ///< After a reset, `set level` begins a new list.
    std::int64_t lines_ = 0;
    std::string block_; ///< A repeat that waits for its end.
    std::int64_t lines_before_block_ = 0;
    std::int64_t block_lines_ = 0;
    std::size_t depth_ = 0;
    bool has_failed_ = false;
    Tracer tracer_;
    std::unique_ptr<Frame> frame_ = std::make_unique<Frame>();
};

} // namespace halflight
