#include "halflight/app/host/setup_check.hpp"

#include "halflight/app/host/database.hpp"
#include "halflight/app/host/state_owner.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <functional>

namespace halflight {
namespace {

/// Prints as it goes.
class SetupFindings {
public:
    void mend(const std::string& what) {
        ++faults_;
        say("mend", what);
    }
    /// Runs some checks, and says `all_well` if they find nothing.
    void part(const std::string& all_well, const std::function<void()>& checks) {
        const int before = faults_;
        try {
            checks();
        } catch (const std::exception& error) {
            mend(error.what());
        }
        if (faults_ == before) say("ok", all_well);
    }
    static void say(std::string_view label, const std::string& what) {
        print(fmt::format("{:<8}{}\n", label, printable(what)));
    }
    int faults() const { return faults_; }

private:
    int faults_ = 0;
};

using SshdSettings = std::map<std::string, std::string, std::less<>>;

/// What sshd itself says would apply to the account.
SshdSettings sshd_settings() {
    const std::string command = fmt::format(
        "PATH=/usr/sbin:/usr/local/sbin:/usr/bin sshd -T -C user={},host=localhost,addr=127.0.0.1 2>&1", kHostAccount);
    std::FILE* output = popen(command.c_str(), "r"); // NOLINT(cert-env33-c): the command is fixed
    if (output == nullptr) throw UserError("cannot run sshd");
    std::string text;
    for (int each = std::fgetc(output); each != EOF; each = std::fgetc(output)) text += static_cast<char>(each);
    if (pclose(output) != 0) throw UserError(fmt::format("`sshd -T` fails: {}", trim(split(text, '\n').front())));
    SshdSettings settings;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t space = line.find(' ');
        if (space != std::string_view::npos) settings.emplace(line.substr(0, space), line.substr(space + 1));
    }
    return settings;
}

bool pam_admits_guests() {
    const std::string text = read_file("/etc/pam.d/sshd", 1 << 16);
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view rule = trim(line);
        if (!rule.starts_with("auth") && !rule.starts_with("@include")) continue;
        return rule.find("sufficient") != std::string_view::npos &&
               rule.find("pam_succeed_if") != std::string_view::npos &&
               rule.ends_with(fmt::format("user = {}", kHostAccount));
    }
    return false;
}

void check_sshd(SshdSettings& settings, SetupFindings& findings) {
    const std::string& command = settings["forcecommand"];
    const std::vector<std::string_view> words = split(command, ' ');
    if (std::ranges::count(words, "host") == 0) {
        throw UserError("sshd does not run `halflight host` for play: copy sshd_config.example to "
                        "/etc/ssh/sshd_config.d/halflight.conf, and reload sshd");
    }
    if (const Path program = words.front(); program.is_absolute() && access(program.c_str(), X_OK) != 0) {
        findings.mend(fmt::format("ForceCommand names {}, which cannot be run", program.string()));
    }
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
    if (settings["authenticationmethods"].find("keyboard-interactive") == std::string::npos) {
        SetupFindings::say("note", "visitors with no key are turned away; the hosting guide admits them as guests");
    } else if (settings["usepam"] != "yes" || settings["kbdinteractiveauthentication"] != "yes") {
        findings.mend("guests need `UsePAM yes` and `KbdInteractiveAuthentication yes` in sshd");
    } else if (!pam_admits_guests()) {
        findings.mend("guests are asked for a password: put `auth sufficient pam_succeed_if.so quiet user = play` "
                      "first in /etc/pam.d/sshd");
    }
    if (settings["maxstartups"].starts_with("10:")) {
        SetupFindings::say("note", "sshd drops logins when 10 are under way; raise MaxStartups for a busy host");
    }
}

/// The flag as it was given here, or else as sshd gives it.
std::string flag_in_force(const Request& host, const std::string& name, std::string_view force_command) {
    if (host.has(name)) return host.text(name);
    const std::vector<std::string_view> words = split(force_command, ' ');
    for (int i = count(words) - 1; i > 0; --i) {
        if (words[i - 1] == "--" + name) return std::string(words[i]);
        if (words[i].starts_with("--" + name + '=')) return std::string(words[i].substr(name.size() + 3));
    }
    return host.text(name);
}

void check_state(const Path& state) {
    if (access(state.c_str(), W_OK | X_OK) != 0 || !std::filesystem::is_directory(state)) {
        throw UserError(
            fmt::format("{0} cannot be written, so everyone is a guest: `install -d -o {1} -g {1} -m 700 {0}`",
                        state.string(), kHostAccount));
    }
    const auto check_file = [&](const Path& path) {
        if (access(path.c_str(), R_OK | W_OK) == 0 || errno == ENOENT) return;
        throw UserError(
            fmt::format("{} cannot be written: `chown -R {}: {}`", path.string(), kHostAccount, state.string()));
    };
    for (const char* name :
         {"halflight.db", "halflight.db-journal", "seats", "save.lock", "banned", "renamed", "players"}) {
        check_file(state / name);
    }
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(state / "players", error)) {
        check_file(entry.path());
    }
}

void check_database(const Path& state) {
    try {
        HostDatabase(state, HostDatabase::Access::read).check_integrity();
    } catch (const UserError& error) {
        throw UserError(
            fmt::format("{}; if it is damaged, restore halflight.db from a backup or move it away", error.what()));
    }
}

void check_hosted_levels(const Path& folder, SetupFindings& findings) {
    Catalog catalog;
    for (const std::string& problem : catalog.add_folder(folder)) findings.mend("left out: " + problem);
    if (catalog.hosted_files().empty()) findings.mend(folder.string() + " offers no level");
    for (const Path& file : catalog.hosted_files()) {
        const CheckReport report = check_level(file.string(), catalog.reread(file));
        if (report.is_ok()) continue;
        findings.mend(file.string() + " has faults:");
        print(report_text(report, false));
    }
}

} // namespace

int check_host_setup(const Request& host) {
    SetupFindings findings;
    SshdSettings sshd;
    if (const passwd* account = getpwnam(kHostAccount); account != nullptr && getuid() == 0) {
        const std::string shell = account->pw_shell;
        findings.part("the account play has a shell", [&] {
            if (shell.ends_with("nologin") || shell.ends_with("false") || access(shell.c_str(), X_OK) != 0) {
                findings.mend("sshd needs a real shell to start the game: `usermod --shell /bin/sh play`");
            }
        });
        findings.part("sshd runs the game for play, and nothing else",
                      [&] { check_sshd(sshd = sshd_settings(), findings); });
        become_account({account->pw_uid, account->pw_gid});
    } else if (account != nullptr) {
        SetupFindings::say("note", "sshd is not checked; that needs root");
    } else if (host.has("state")) {
        SetupFindings::say("note", "sshd is not checked; there is no account named play");
        become_owner_of(host.text("state"));
    } else {
        findings.mend("there is no account named play: follow the hosting guide");
    }
    const Path state = flag_in_force(host, "state", sshd["forcecommand"]);
    findings.part(fmt::format("saves and scores can be kept in {}", state.string()), [&] {
        check_state(state);
        check_database(state);
    });
    if (const Path levels = flag_in_force(host, "levels", sshd["forcecommand"]); !levels.empty()) {
        findings.part(fmt::format("the levels in {} have no faults", levels.string()),
                      [&] { check_hosted_levels(levels, findings); });
    }
    return findings.faults() == 0 ? 0 : 1;
}

} // namespace halflight
