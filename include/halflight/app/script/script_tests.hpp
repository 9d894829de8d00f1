#pragma once

#include "halflight/app/script/known_names.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/term/layout/cells.hpp"

namespace halflight {

struct TestOptions {
    Capabilities capabilities; ///< Of text shots.
    bool updates_pictures = false;
};

/// A script's `expect` and `shot` steps, and the files that they read and write.
class ScriptTests {
public:
    /// Reads the rest of the script through, and throws for any fault in it.
    ScriptTests(ScriptReader& reader, const Game& game, KnownNames& names, Path folder, TestOptions options);

    bool has_files() const { return !shots_.empty() || !pictures_.empty(); }
    void list_inputs(FileGuard& guard) const;
    void check_outputs(FileGuard& guard) const;
    /// Carries out one of those steps. Returns what went wrong, if it is an `expect` that failed.
    std::string operator()(const Step& step, const Game& game);

private:
    void note_files(const Step& step);
    std::string text_shot(const TerminalShot& shot, const Game& game) const;
    std::string compare(const ExpectFrame& test, const Game& game);
    std::string compare(const ExpectShot& test, const Game& game);
    /// What a test is to be compared with, which --update first replaces. Nothing if there is no such file.
    std::optional<std::string> stored(const std::string& name, const std::function<std::string()>& actual) const;
    /// Leaves `difference` beside the stored file, or if there is none removes what an earlier run left.
    void note_difference(const std::string& name, const std::optional<std::string>& difference);

    Path folder_;
    TestOptions options_;
    std::set<std::string> shots_;
    std::set<std::string> pictures_;
    std::set<std::string> stored_pictures_; ///< Those that no shot before them has made.
    std::set<std::string> differing_;       ///< In this run. A later pass leaves their differences to be seen.
};

} // namespace halflight
