#include "halflight/app/host/visitor.hpp"

#include "halflight/base/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

#include <array>

#include <sha256.h>

namespace halflight {

std::optional<std::string> player_id(const Path& auth_info) {
    if (!auth_info.is_absolute() || access(auth_info.c_str(), R_OK) != 0) return std::nullopt;
    constexpr std::size_t kLongestAuthInfo = 1 << 16;
    const std::string text = read_file(auth_info, kLongestAuthInfo);
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> words = split(trim(line), ' ');
        if (words.size() < 3 || words[0] != "publickey") continue;
        std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
        SHA256Data(reinterpret_cast<const std::uint8_t*>(words[2].data()), words[2].size(), digest.data());
        return digest.data();
    }
    return std::nullopt;
}

Seat::Seat(const Path& state, int seats) {
    // With no state folder the limit must still hold, so the file then goes where anyone may write.
    for (const Path& path : {state / "seats", Path("/tmp/halflight-seats-" + std::to_string(getuid()))}) {
        try {
            struct stat status {};
            if (fstat(file_.emplace(path, O_RDWR | O_CREAT | O_NOFOLLOW).get(), &status) == 0 &&
                status.st_uid == getuid()) {
                break;
            }
        } catch (const UserError&) {
            continue;
        }
        file_.reset();
    }
    is_held_ = !file_;
    for (int seat = 0; seat < seats && !is_held_; ++seat) {
        struct flock byte {};
        byte.l_type = F_WRLCK;
        byte.l_start = seat;
        byte.l_len = 1;
        is_held_ = fcntl(file_->get(), F_SETLK, &byte) == 0;
    }
}

} // namespace halflight
