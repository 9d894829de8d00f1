#include "halflight/app/cli/commands.hpp"
#include "halflight/app/storage/files.hpp"

#include <CLI/CLI.hpp>

namespace halflight {
namespace {

constexpr std::string_view kExamples = R"(Examples:
  halflight                                play; ? shows the controls
  halflight --level maze --fog dither      start in one level, with other fog
  halflight --level my.toml --watch        play a level while editing it
  halflight --record game.script           keep a game, for replay or run
  halflight check my.toml                  find a level's faults
  halflight solve | halflight run -        win the campaign without a terminal

Exit status: 0 success, 1 a failed expect or check, 2 bad usage or input.)";

class CommandLine {
public:
    explicit CommandLine(std::string program) {
        play_.program = std::move(program);
        app_.set_version_flag("--version", "halflight " HALFLIGHT_VERSION, "Print the version");
        app_.footer(std::string(kExamples));
        app_.get_formatter()->column_width(31);
        app_.require_subcommand(0, 1);
        add_play();
        add_run();
        add_replay();
        add_check();
        add_level_tools();
        add_hosting();
        CLI::App& completions = command("completions", "Print a shell's completion script",
                                        [this] { return completions_command(shell_, describe()); });
        completions.add_option("shell", shell_, list_words(kShellNames))->required()->type_name("");
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            app_.exit(request, text);
            print(text.str());
            return 0;
        } catch (const CLI::ParseError& error) {
            throw UserError(std::string(error.what()) + "; see `halflight --help`");
        }
        for (const Setting& setting : all_settings()) {
            for (const std::string& value : values_[setting.name]) {
                play_.settings.push_back({std::string(setting.name), value, {}});
            }
        }
        if (app_.get_subcommands().empty()) return play_command(play_);
        const CLI::App* chosen = app_.get_subcommands().front();
        for (const CLI::Option* option : app_.get_options()) {
            if (option->count() > 0 && chosen->get_option_no_throw(option->get_name()) == nullptr) {
                throw UserError(option->get_name() + " is not a flag of " + chosen->get_name());
            }
        }
        return actions_.at(chosen)();
    }

private:
    CLI::App& command(const std::string& name, const std::string& help, std::function<int()> action) {
        CLI::App* added = app_.add_subcommand(name, help)->footer("");
        actions_[added] = std::move(action);
        return *added;
    }

    void add_value(CLI::App& to, const std::string& name, const std::function<void(const std::string&)>& take,
                   std::string_view value_name, std::string help, Words choices = {}) {
        if (!choices.empty()) help += ": " + list_words(choices);
        choices_[name].assign(choices.begin(), choices.end());
        to.add_option("--" + name)
            ->description(help)
            ->type_name(std::string(value_name))
            ->expected(1)
            ->take_all()
            ->allow_extra_args(false)
            ->each(take);
    }

    void add_value(CLI::App& to, const std::string& name, std::string& value, std::string_view value_name,
                   const std::string& help, Words choices = {}) {
        const auto take = [&value, name](const std::string& given) {
            if (given.empty()) throw UserError("--" + name + " needs a value");
            value = given;
        };
        add_value(to, name, take, value_name,
                  value.empty() || !choices.empty() ? help : help + " (default " + value + ")", choices);
    }

    void add_setting(CLI::App& to, const Setting& setting) {
        std::vector<std::string>& values = values_[setting.name];
        const std::string name(setting.name);
        if (setting.value_name.empty()) {
            to.add_flag_callback(
                "--" + name, [&values] { values = {""}; }, std::string(setting.help));
        } else {
            add_value(
                to, name, [&values](const std::string& value) { values.push_back(value); }, setting.value_name,
                std::string(setting.help), setting.choices);
        }
    }

    void add_settings(CLI::App& to) {
        for (const Setting& setting : all_settings()) add_setting(to, setting);
    }

    void add_look(CLI::App& to) {
        add_value(to, "colors", play_.terminal.colors, "DEPTH", "Terminal colours", kColorsChoices);
        to.add_flag("--ascii", play_.terminal.ascii, "Draw without Unicode");
    }

    void add_live(CLI::App& to) {
        add_settings(to);
        add_look(to);
        add_value(to, "fps", play_.terminal.fps, "N", "Most frames a second");
        add_value(to, "painter", play_.terminal.painter, "NAME", "What writes to the terminal", kPainterChoices);
        to.add_flag("--mute", play_.mute, "Play no sound");
    }

    void add_play() {
        add_live(app_);
        add_value(app_, "record", play_.record, "FILE", "Write the game as a script");
        app_.add_flag("--watch", play_.watch, "Reload the level's file when it is saved");
    }

    void add_run() {
        CLI::App& run = command("run", "Run scripts, with no terminal and no clock",
                                [this] { return run_command(run_, play_.settings, play_.terminal); });
        run.add_option("script", run_.scripts, "Script files; - is standard input")->required()->type_name("");
        add_settings(run);
        add_look(run);
        add_value(run, "trace", run_.trace, "FILE", "Write a line of JSON for each tick; - is standard output");
        add_value(run, "frames", run_.frames, "FILE", "Write the 16,384-byte buffer for each tick");
        add_value(run, "gif", run_.gif, "FILE", "Write the run as an animated GIF");
        add_value(run, "gif-scale", run_.gif_scale, "N", "The GIF's pixels for each of the game's");
        add_value(run, "wav", run_.wav, "FILE", "Write the run's sound");
        add_value(run, "junit", run_.junit, "FILE", "Write the results as JUnit XML");
        run.add_flag("--update", run_.update, "Rewrite the pictures that frames are compared with");
    }

    void add_replay() {
        CLI::App& replay = command("replay", "Watch a script in the terminal, at game speed",
                                   [this] { return replay_command(replayed_, play_); });
        replay.add_option("script", replayed_, "A script or a recording")->required()->type_name("");
        add_live(replay);
    }

    void add_check() {
        CLI::App& check = command("check", "Find the faults of levels, and prove that they can be won",
                                  [this] { return check_command(check_); });
        check.add_option("level", check_.levels, "Level files, campaign files or built-in names")
            ->required()
            ->type_name("");
        check.add_flag("--json", check_.json, "Print the findings as JSON");
        check.add_flag("--draw", check_.draw, "Draw each level from above");
    }

    void add_level_tools() {
        CLI::App& solve =
            command("solve", "Print a script that wins", [this] { return solve_command(play_.settings, depth_); });
        add_settings(solve);
        add_value(solve, "depth", depth_, "N", "How many levels of the endless campaign to win");

        CLI::App& generate =
            command("generate", "Print a generated level", [this] { return generate_command(play_.settings, size_); });
        add_setting(generate, find_setting("seed"));
        add_setting(generate, find_setting("difficulty"));
        add_value(generate, "size", size_, "N", "The map's side, 9 to 255");

        command("list", "List the levels and campaigns", [this] {
            return list_command(names_only_);
        }).add_flag("--names", names_only_, "Print only the names that --level takes");
    }

    void add_hosting() {
        CLI::App& host =
            command("host", "Serve one player, as OpenSSH's ForceCommand", [this] { return host_command(host_); });
        add_value(host, "state", host_.state, "DIR", "Where saves and leaderboards are kept");
        add_value(host, "levels", host_.levels, "DIR", "More levels to offer");
        add_value(host, "idle-limit", host_.idle_limit, "SECONDS", "End a game in which no key is pressed");
        add_value(host, "max-players", host_.max_players, "N", "Most players at once");
        add_value(host, "max-saves", host_.max_saves, "N", "Most players whose saves are kept");
        add_value(host, "max-fps", host_.max_fps, "N", "Most frames a second");
        add_value(host, "max-size", host_.max_size, "COLSxROWS", "Most of a window to use");

        CLI::App& scores = command("scores", "Print a host's leaderboards, or an entry's recording",
                                   [this] { return scores_command(scores_, host_.state); });
        scores.add_option("level", scores_.level, "Only this level's board")->type_name("");
        scores.add_option("rank", scores_.rank, "Print this entry's recording, for run to verify")->type_name("");
        add_value(scores, "state", host_.state, "DIR", "Where saves and leaderboards are kept");
    }

    std::vector<CommandInfo> describe() const {
        std::vector<const CLI::App*> apps = app_.get_subcommands({});
        apps.insert(apps.begin(), &app_);
        std::vector<CommandInfo> commands;
        for (const CLI::App* app : apps) {
            commands.push_back({app == &app_ ? "" : app->get_name(), app->get_description(), {}});
            for (const CLI::Option* option :
                 app->get_options([](const CLI::Option* one) { return one->nonpositional(); })) {
                const std::string& name = option->get_lnames().front();
                const auto choices = choices_.find(name);
                commands.back().flags.push_back(
                    {name, option->get_description(), choices == choices_.end() ? "" : option->get_type_name(),
                     choices == choices_.end() ? std::vector<std::string>{} : choices->second});
            }
        }
        return commands;
    }

    CLI::App app_{"Halflight: a first-person game for the terminal. With no command, it plays.", "halflight"};
    std::map<const CLI::App*, std::function<int()>> actions_;
    std::map<std::string, std::vector<std::string>> choices_;     ///< Has an entry for each flag that takes a value.
    std::map<std::string_view, std::vector<std::string>> values_; ///< By setting.
    PlayArguments play_;
    RunArguments run_;
    CheckArguments check_;
    HostArguments host_;
    ScoresArguments scores_;
    std::string replayed_;
    std::string depth_ = "3";
    std::string size_ = "21";
    std::string shell_;
    bool names_only_ = false;
};

} // namespace

int run_command_line(int argc, char** argv) {
    return CommandLine(argc > 0 ? argv[0] : "halflight").run(argc, argv);
}

} // namespace halflight
