#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/cli/commands.hpp"
#include "halflight/formats/script/trace.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/markdown.hpp"
#include "support/terminal.hpp"

#include <set>

namespace halflight::testing {

namespace {

/// Every "--word" in a text.
std::set<std::string> flags_in(std::string text) {
    std::erase(text, '\\'); // A man page writes each dash as \-.
    std::set<std::string> flags;
    for (std::size_t at = text.find("--"); at != std::string::npos; at = text.find("--", at + 2)) {
        const std::string flag = text.substr(at, text.find_first_not_of("-abcdefghijklmnopqrstuvwxyz", at) - at);
        if (flag.size() > 2 && flag[2] != '-') flags.insert(flag);
    }
    return flags;
}

std::vector<std::string> command_names() {
    std::vector<std::string> names;
    for (const Subcommand& command : all_commands()) {
        if (!command.plays()) names.push_back(command.name);
    }
    return names;
}

std::set<std::string> flags_in_help() {
    std::string help = run_game({"--help"}).out;
    for (const std::string& command : command_names()) help += run_game({command, "--help"}).out;
    return flags_in(help);
}

} // namespace

TEST_CASE("the man page and the docs have exactly the flags of --help, and every command", "[docs]") {
    const std::string page =
        contents(GENERATE(game_program().parent_path() / "halflight.6", source_path("docs/commands.md")));
    CHECK(flags_in(page) == flags_in_help());
    for (const std::string& command : command_names()) CHECK_THAT(page, has("halflight " + command));
}

TEST_CASE("--help has each example on a line of its own, and the limit of each number", "[docs]") {
    CHECK_THAT(run_game({"--help"}).out,
               has("\nExamples:\n  halflight  ") && has("find a level's faults\n  halflight solve"));
    CHECK_THAT(run_game({"solve", "--help"}).out, has("1 to 50") && !has("Examples"));
    CHECK(count_of(run_game({"--version"}).out, "\n") == 1);
}

TEST_CASE("each example of fog in --help shows in its first view", "[docs]") {
    const TempFolder folder;
    int examples = 0;
    const std::string help = run_game({"--help"}).out;
    for (const std::string_view line : split(help, '\n')) {
        const std::vector<std::string_view> words = split(trim(line), ' ');
        if (words.size() < 5 || words[1] != "--level" || !words[3].starts_with("--fog")) continue;
        const Arguments plain{"run", "-", "--level", std::string(words[2])};
        Arguments fogged = plain;
        fogged.insert(fogged.end(), {std::string(words[3]), std::string(words[4])});
        run_game(plain, "shot a.ans", folder.path());
        CHECK(run_game(fogged, "expect shot == a.ans", folder.path()).status == 1);
        ++examples;
    }
    CHECK(examples == 2);
}

TEST_CASE("the docs name every field of the trace, and every built-in texture and level", "[docs]") {
    for (const std::string_view field : field_names()) {
        CHECK_THAT(contents(source_path("docs/scripts.md")), has("`" + std::string(field) + "`"));
    }
    for (const Sprite& sprite : builtin_sprites()) {
        CHECK_THAT(contents(source_path("docs/levels.md")), has("`" + sprite.name + "`"));
    }
    for (const std::string& name : Catalog().names()) {
        CHECK_THAT(contents(source_path("docs/playing.md")), has("`" + name + "`"));
    }
}

TEST_CASE("the tutorial's commands work, from an empty folder", "[docs]") {
    const TempFolder folder;
    const std::vector<std::string> blocks = code_blocks("docs/tutorial.md", "sh");
    CHECK(blocks.size() >= 5);
    for (const std::string& block : blocks) {
        const Outcome outcome = run_shell(block, folder.path());
        INFO(block << outcome.out << outcome.err);
        CHECK(outcome.status == 0);
    }
}

TEST_CASE("every example on the level format's page is accepted", "[docs]") {
    const std::vector<std::string> blocks = code_blocks("docs/levels.md", "toml");
    CHECK(blocks.size() >= 12);
    const auto any_picture = [](const std::string& /*name*/, std::size_t /*limit*/) {
        return contents(source_path("tests/scripts/pictures/kinds.png"));
    };
    for (const std::string& block : blocks) {
        const std::string text = block.starts_with("format") ? block : room_text(block);
        const CheckReport report = check_level("example", read_level_file(text, any_picture));
        INFO(block << report_text(report, false));
        CHECK(report.diagnostics.all().empty());
    }
}

TEST_CASE("make has the compiler look where Homebrew installs", "[docs]") {
    const TempFolder folder;
    folder.write("include/only_from_brew.h", "");
    std::filesystem::permissions(folder.write("brew", "#!/bin/sh\necho " + folder.path().string()),
                                 std::filesystem::perms::owner_all);
    folder.write("try.mk", "try:\n\t@echo '#include <only_from_brew.h>' | c++ -E -x c++ - && echo $$LIBRARY_PATH");
    const std::string make = "make -f " + source_path("Makefile").string() + " -f try.mk try";
    CHECK(run_shell(make, folder.path()).status != 0);
    CHECK_THAT(run_shell("PATH=$PWD:$PATH " + make, folder.path()).out, has(folder / "lib"));
}

TEST_CASE("each shell completes commands, flags, their values and the level names", "[shells]") {
    if (!can_use({"bash", "zsh", "fish"})) return;
    const TempFolder folder;
    for (const std::string shell : {"bash", "zsh", "fish"}) {
        std::string script = run_game({"completions", shell}).out;
        folder.write(shell == "zsh" ? "_halflight" : shell, script);
        for (std::size_t at = 0; (at = script.find(" -l ", at)) != std::string::npos;) script.replace(at, 4, " --");
        CHECK(flags_in(script) == flags_in_help());
    }
    const auto [typed, expected] = GENERATE(table<std::string, std::string>({{"gen", "generate"},
                                                                             {"--level lampl", "lamplight"},
                                                                             {"run --fog di", "dither"},
                                                                             {"run --ju", "--junit"},
                                                                             {"check found", "foundry"}}));
    const Environment home{{"HOME", folder.path()}};
    CHECK_THAT(
        run({{"fish", "-N", "-c", "source fish; complete -C 'halflight " + typed + "'"}, home, folder.path()}).out,
        has(expected));
    for (const auto& [shell, setup] :
         {std::pair{Arguments{"bash", "--norc"}, "source ~/bash"},
          {Arguments{"zsh", "-f"}, "fpath=(~ $fpath); autoload compinit; compinit -u -D"}}) {
        Terminal terminal(shell, {.environment = home});
        terminal.type(std::string(setup) + "; echo rea''dy\r");
        REQUIRE(terminal.wait_for("ready"));
        terminal.type("halflight " + typed + "\t");
        const bool completed = terminal.wait_for(expected);
        INFO(terminal.screen.text());
        CHECK(completed);
    }
}

} // namespace halflight::testing
