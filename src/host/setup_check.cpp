#include "halflight/host/setup_check.hpp"

#include "halflight/app/script/proof.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/login_check.hpp"
#include "halflight/host/state_owner.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <cerrno>

namespace halflight {
namespace {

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
        const CheckReport report = check_level(file.string(), catalog.reread(file), {.play_proof = play_proof});
        if (report.is_ok()) continue;
        findings.mend(file.string() + " has faults:");
        print(report_text(report, false));
    }
}

} // namespace

int check_host_setup(const Request& host) {
    SetupFindings findings;
    std::string force_command;
    if (const passwd* account = getpwnam(kHostAccount); account != nullptr && getuid() == 0) {
        force_command = check_logins(account->pw_shell, findings);
        become_account({account->pw_uid, account->pw_gid});
    } else if (account != nullptr) {
        SetupFindings::say("note", "sshd is not checked; that needs root");
    } else if (host.has("state")) {
        SetupFindings::say("note", "sshd is not checked; there is no account named play");
        become_owner_of(host.text("state"));
    } else {
        findings.mend("there is no account named play: follow the hosting guide");
    }
    const Path state = flag_in_force(host, "state", force_command);
    findings.part(fmt::format("saves and scores can be kept in {}", state.string()), [&] {
        check_state(state);
        check_database(state);
    });
    if (const Path levels = flag_in_force(host, "levels", force_command); !levels.empty()) {
        findings.part(fmt::format("the levels in {} have no faults", levels.string()),
                      [&] { check_hosted_levels(levels, findings); });
    }
    return findings.faults() == 0 ? 0 : 1;
}

} // namespace halflight
