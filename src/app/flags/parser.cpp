#include "halflight/app/flags/parser.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/base/text.hpp"

#include <CLI/CLI.hpp>

#include <fmt/format.h>
#include <sstream>

namespace halflight {
namespace {

constexpr std::string_view kExamples = R"(Examples:
  halflight                                play; ? shows the controls
  halflight --level gallery --fog dither   start in one level, with other fog
  halflight --level dusk --fog-color mist  a night, in mist
  halflight my.toml --watch                play a level while editing it
  halflight --record game.script           keep a game, for replay or run
  halflight check my.toml                  find a level's faults
  halflight solve | halflight run -        win the campaign without a terminal

Exit status: 0 success, 1 a failed expect or check, 2 bad usage or input.)";

void add_flag(CLI::App& app, const Flag& flag, Request& request) {
    if (flag.value_name.empty()) {
        app.add_flag_callback(
            flag.dashed(), [&] { request.add(flag, ""); }, flag.description());
        return;
    }
    const auto take = [&](const std::string& value) {
        if (value.empty() && flag.value.apply == nullptr) throw UserError(flag.dashed() + " needs a value");
        request.add(flag, value);
    };
    app.add_option(flag.dashed())
        ->description(flag.description())
        ->type_name(std::string(flag.value_name))
        ->expected(1)
        ->take_all()
        ->allow_extra_args(false)
        ->each(take);
}

void add_operand(CLI::App& app, const Operand& operand, std::vector<std::string>& words) {
    const auto take = [&](const std::string& word) { words.push_back(word); };
    CLI::Option* option = operand.repeats() ? app.add_option(operand.name, words, operand.help)
                                            : app.add_option_function<std::string>(operand.name, take, operand.help);
    option->required(operand.is_required())->type_name("");
}

/// Flags before a command's name are parsed as playing's, so the command may not have them.
const Subcommand& chosen_command(std::span<const Subcommand> commands, const CLI::App& app) {
    if (app.get_subcommands().empty()) return commands.front();
    const CLI::App* chosen = app.get_subcommands().front();
    for (const CLI::Option* option : app.get_options()) {
        if (option->count() > 0 && chosen->get_option_no_throw(option->get_name()) == nullptr) {
            throw UserError(option->get_name() + " is not a flag of " + chosen->get_name());
        }
    }
    return *std::ranges::find(commands, chosen->get_name(), &Subcommand::name);
}

/// `halflight my.toml` is `halflight --level my.toml`, but a word that names nothing is likelier a mistyped command.
void take_level_operand(std::span<const Subcommand> commands, const CLI::App& app, Request& request) {
    if (app.count(commands.front().operands.front().name) == 0) return;
    const std::string word = request.operands.front();
    std::error_code error;
    if (!app.get_subcommands().empty() || (word.find_first_of("./") == std::string::npos && !Catalog().is_name(word) &&
                                           !std::filesystem::exists(own_or_installed({}, word), error))) {
        std::vector<std::string_view> names;
        for (const Subcommand& command : commands) {
            if (!command.plays()) names.emplace_back(command.name);
        }
        throw UserError(unknown_word("command", word, names));
    }
    const Flag& level = *std::ranges::find(all_flags(), "level", &Flag::name);
    for (const std::string& each : request.operands) request.add(level, each);
}

} // namespace

int run_command_line(std::span<const Subcommand> commands, int argc, char** argv) {
    Request request;
    request.program = argc > 0 ? argv[0] : "halflight";
    CLI::App app(commands.front().help, "halflight");
    app.set_version_flag("--version", "halflight " HALFLIGHT_VERSION, "Print the version");
    app.get_formatter()->column_width(31);
    app.require_subcommand(0, 1);
    for (const Subcommand& command : commands) {
        CLI::App& parser = command.plays() ? app : *app.add_subcommand(command.name, command.help);
        for (const Operand& operand : command.operands) add_operand(parser, operand, request.operands);
        for (const Flag& flag : all_flags()) {
            if (flag.is_for(command.name)) add_flag(parser, flag, request);
        }
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& asked) {
        std::ostringstream text;
        app.exit(asked, text);
        // Not as CLI11's footer, which version 2.7 reflows into one paragraph.
        const bool has_examples = asked.get_name() == "CallForHelp" && app.get_subcommands().empty();
        print(std::string(trim(text.str())) + (has_examples ? "\n\n" + std::string(kExamples) : "") + '\n');
        return 0;
    } catch (const CLI::ParseError& error) {
        throw UserError(std::string(error.what()) + "; see `halflight --help`");
    }
    take_level_operand(commands, app, request);
    const Subcommand& command = chosen_command(commands, app);
    request.check();
    return command.run(request);
}

Request parse_client_flags(const std::vector<std::string_view>& words, int most_operands, std::string_view also) {
    Request request;
    CLI::App app;
    app.allow_extras()->set_help_flag();
    for (const Flag& flag : all_flags()) {
        if (flag.open_to_clients || flag.name == also) add_flag(app, flag, request);
    }
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        throw UserError(printable(error.what()));
    }
    for (const std::string& word : app.remaining()) {
        if (word.starts_with('-') || count(request.operands) == most_operands) {
            throw UserError(fmt::format("this host does not take {}", in_quotes(word)));
        }
        request.operands.push_back(word);
    }
    request.check();
    return request;
}

} // namespace halflight
