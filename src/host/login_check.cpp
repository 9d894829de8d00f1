#include "halflight/host/login_check.hpp"

#include "halflight/host/state_owner.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace halflight {
namespace {

constexpr std::string_view kGameShell = "halflight-shell";

using SshdSettings = std::map<std::string, std::string, std::less<>>;

/// What sshd itself says would apply, by keywords in lower case. From OpenSSH 10.4 it prints them in mixed case.
SshdSettings sshd_settings(const std::string& flags) {
    const std::string command = fmt::format("PATH=/usr/sbin:/usr/local/sbin:/usr/bin sshd -T {} 2>&1", flags);
    std::FILE* output = popen(command.c_str(), "r"); // NOLINT(cert-env33-c): the command is fixed
    if (output == nullptr) throw UserError("cannot run sshd");
    std::string text;
    for (int each = std::fgetc(output); each != EOF; each = std::fgetc(output)) text += static_cast<char>(each);
    if (pclose(output) != 0) throw UserError(fmt::format("`sshd -T` fails: {}", trim(split(text, '\n').front())));
    SshdSettings settings;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t space = line.find(' ');
        if (space != std::string_view::npos) {
            settings.emplace(lower_case(line.substr(0, space)), line.substr(space + 1));
        }
    }
    return settings;
}

/// Whether a line of a system's file has all these words, outside its comment. A file that is missing has none.
bool has_line_with(const Path& file, std::initializer_list<std::string_view> wanted) {
    if (access(file.c_str(), F_OK) != 0) return false;
    std::string text = read_file(file, 1 << 24);
    std::ranges::replace(text, '\t', ' ');
    return std::ranges::any_of(split(text, '\n'), [&](std::string_view line) {
        const std::vector<std::string_view> words = split(line.substr(0, line.find('#')), ' ');
        return std::ranges::all_of(wanted, [&](std::string_view word) { return std::ranges::count(words, word) > 0; });
    });
}

bool has_empty_password() {
    constexpr const char* kPasswords = "/etc/shadow";
    return access(kPasswords, F_OK) == 0 &&
           ('\n' + read_file(kPasswords, 1 << 24)).find(fmt::format("\n{}::", kHostAccount)) != std::string::npos;
}

/// The game's shell is installed beside it.
std::string usermod_for_shell(const Path& program = "/usr/bin/halflight") {
    return fmt::format("usermod --shell {}", Path(program).replace_filename(kGameShell).string());
}

void check_account(const Path& shell, SetupFindings& findings) {
    if (has_line_with("/etc/pam.d/sshd", {"auth", "sufficient", "pam_succeed_if.so", kHostAccount})) {
        findings.mend("remove the pam_succeed_if line for play from /etc/pam.d/sshd: it admits any password, even "
                      "without sshd's fragment");
    }
    if (shell.filename() == "nologin" || shell.filename() == "false" || access(shell.c_str(), X_OK) != 0) {
        findings.mend(fmt::format("sshd starts the game through the account's shell: `{} play`", usermod_for_shell()));
    }
    if (!has_empty_password()) return;
    if (shell.filename() != kGameShell) {
        findings.mend(fmt::format("play has an empty password, so anyone here can get its shell: `{} play`",
                                  usermod_for_shell()));
    } else if (has_line_with("/etc/shells", {shell.native()})) {
        findings.mend(fmt::format("remove {} from /etc/shells, or su lets anyone choose another", shell.string()));
    }
    if (sshd_settings("")["permitemptypasswords"] == "yes") {
        findings.mend("set `PermitEmptyPasswords yes` only under `Match User play`, not for every account");
    }
}

void check_force_command(const std::string& command, const Path& shell, SetupFindings& findings) {
    const std::vector<std::string_view> words = split(command, ' ');
    if (std::ranges::count(words, "host") == 0) {
        throw UserError("sshd does not run `halflight host` for play: copy sshd_config.example to "
                        "/etc/ssh/sshd_config.d/halflight.conf, and reload sshd");
    }
    if (const Path program = words.front(); program.is_absolute() && access(program.c_str(), X_OK) != 0) {
        findings.mend(fmt::format("ForceCommand names {}, which cannot be run", program.string()));
    }
    if (const std::string start = Path(shell).replace_filename("halflight").string() + " host ";
        shell.filename() == kGameShell && !(command + ' ').starts_with(start)) {
        findings.mend(fmt::format("ForceCommand must begin `{}`, as play's shell runs nothing else", trim(start)));
    }
}

void check_sshd(SshdSettings& settings, SetupFindings& findings) {
    constexpr auto kNeeded =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"ExposeAuthInfo", "yes"},
                                                                      {"PermitTTY", "yes"},
                                                                      {"PubkeyAuthentication", "yes"},
                                                                      {"AllowTcpForwarding", "no"},
                                                                      {"AllowStreamLocalForwarding", "no"},
                                                                      {"AllowAgentForwarding", "no"},
                                                                      {"X11Forwarding", "no"},
                                                                      {"PermitTunnel", "no"},
                                                                      {"PermitUserRC", "no"},
                                                                      {"PermitUserEnvironment", "no"}});
    for (const auto& [name, value] : kNeeded) {
        if (settings[lower_case(name)] != value) {
            findings.mend(fmt::format("set `{} {}` for play in sshd", name, value));
        }
    }
    if (settings["maxstartups"].starts_with("10:")) {
        SetupFindings::say("note", "sshd drops logins when 10 are under way; raise MaxStartups for a busy host");
    }
}

void check_guests(SshdSettings& settings, SetupFindings& findings) {
    if (settings["authenticationmethods"].find("keyboard-interactive") == std::string::npos) {
        return SetupFindings::say("note",
                                  "visitors with no key are turned away; the hosting guide admits them as guests");
    }
    for (const char* name : {"UsePAM", "KbdInteractiveAuthentication", "PermitEmptyPasswords"}) {
        if (settings[lower_case(name)] != "yes") {
            findings.mend(fmt::format("guests need `{} yes` for play in sshd", name));
        }
    }
    if (!has_empty_password()) {
        findings.mend(fmt::format("guests need an empty password, and a shell that leads only to the game: "
                                  "`{} --password '' play`",
                                  usermod_for_shell(split(settings["forcecommand"], ' ').front())));
    }
    // Where Debian, Fedora and Arch have the rule that checks a password.
    constexpr std::array kPamFiles{"sshd", "common-auth", "password-auth", "system-auth"};
    if (std::ranges::none_of(kPamFiles, [](const char* name) {
            return has_line_with(Path("/etc/pam.d") / name, {"auth", "pam_unix.so", "nullok"});
        })) {
        findings.mend("guests are asked for a password, since pam_unix.so lacks `nullok` in /etc/pam.d");
    }
}

} // namespace

std::string check_logins(const Path& shell, SetupFindings& findings) {
    findings.part("the account play opens nothing without sshd's fragment", [&] { check_account(shell, findings); });
    SshdSettings sshd;
    findings.part("sshd runs the game for play, and nothing else", [&] {
        sshd = sshd_settings(fmt::format("-C user={},host=localhost,addr=127.0.0.1", kHostAccount));
        check_force_command(sshd["forcecommand"], shell, findings);
        check_sshd(sshd, findings);
        check_guests(sshd, findings);
    });
    return sshd["forcecommand"];
}

} // namespace halflight
