#include "halflight/host/state_owner.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace halflight {
namespace {

void check_account_change(bool succeeded) {
    if (!succeeded) throw UserError(std::string("cannot act as the host's account: ") + std::strerror(errno));
}

bool is_open_to(SystemAccount account, const struct stat& status) {
    return (status.st_mode & S_IWOTH) != 0 || ((status.st_mode & S_IWGRP) != 0 && status.st_gid == account.group);
}

} // namespace

std::optional<SystemAccount> owner_to_act_as(const Path& state) {
    if (getuid() != 0) return std::nullopt;
    // The folder itself may be root's, and open to the account's group.
    struct stat status {};
    for (const Path& path : {state / ".", state / "seats"}) {
        if (lstat(path.c_str(), &status) == 0 && status.st_uid != 0) return SystemAccount{status.st_uid, status.st_gid};
    }
    const passwd* usual = getpwnam(kHostAccount);
    if (usual == nullptr || stat(state.c_str(), &status) != 0) return std::nullopt;
    const SystemAccount account{usual->pw_uid, usual->pw_gid};
    return is_open_to(account, status) ? std::optional(account) : std::nullopt;
}

void become_owner_of(const Path& state) {
    umask(S_IRWXG | S_IRWXO);
    if (const auto owner = owner_to_act_as(state)) become_account(*owner);
}

void become_account(SystemAccount account) {
    check_account_change(setgroups(0, nullptr) == 0 && setgid(account.group) == 0 && setuid(account.user) == 0);
}

ActingAs::ActingAs(const std::optional<SystemAccount>& account) : acts_(account.has_value()) {
    if (!account) return;
    check_account_change(setgroups(0, nullptr) == 0 && setegid(account->group) == 0 && seteuid(account->user) == 0);
}

ActingAs::~ActingAs() {
    if (acts_ && (seteuid(0) != 0 || setegid(getgid()) != 0)) std::abort();
}

bool can_redirect(SystemAccount account, const Path& folder) {
    Path part;
    for (const Path& name : folder) {
        part /= name;
        struct stat status {};
        if (lstat(part.c_str(), &status) != 0 &&
            (mkdir(part.c_str(), S_IRWXU) != 0 || lstat(part.c_str(), &status) != 0)) {
            throw file_error("make", part);
        }
        if (status.st_uid == account.user) return true;
        // In a sticky folder, such as /tmp, the account can add entries but not replace root's.
        const bool is_guarded = (status.st_mode & S_ISVTX) != 0 && part != folder;
        const bool leads_astray = S_ISLNK(status.st_mode)
                                      ? can_redirect(account, part.parent_path() / std::filesystem::read_symlink(part))
                                      : is_open_to(account, status) && !is_guarded;
        if (leads_astray) return true;
    }
    return false;
}

} // namespace halflight
