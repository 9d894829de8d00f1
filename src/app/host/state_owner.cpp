#include "halflight/app/host/state_owner.hpp"

#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace halflight {

void become_account(unsigned user, unsigned group) {
    if (getuid() != 0) return;
    if (setgroups(0, nullptr) != 0 || setgid(group) != 0 || setuid(user) != 0) {
        throw UserError(std::string("cannot act as the host's account: ") + std::strerror(errno));
    }
}

void become_owner_of(const Path& state) {
    umask(S_IRWXG | S_IRWXO);
    // The folder itself may be root's, and open to the account's group.
    for (const Path& path : {state / ".", state / "seats"}) {
        struct stat status {};
        if (lstat(path.c_str(), &status) == 0 && status.st_uid != 0) {
            return become_account(status.st_uid, status.st_gid);
        }
    }
}

} // namespace halflight
