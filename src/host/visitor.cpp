#include "halflight/host/visitor.hpp"

#include "halflight/base/bytes.hpp"
#include "halflight/base/text.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/types.h>
#include <unistd.h>

#include <array>

namespace halflight {
namespace {

std::string key_fingerprint(const std::string& base64) {
    // sshd writes only base64. Anything else is hashed as it stands, so that it still differs from key to key.
    const std::string padded = to_base64(sha256(from_base64(base64).value_or(base64)));
    return "SHA256:" + padded.substr(0, padded.find('='));
}

/// An IPv4 address comes in its mapped form.
std::optional<in6_addr> parse_address(const std::string& address) {
    const std::string bare = address.substr(0, address.find('%'));
    in6_addr parsed{};
    const bool is_valid = inet_pton(AF_INET6, bare.c_str(), &parsed) == 1 ||
                          inet_pton(AF_INET6, ("::ffff:" + bare).c_str(), &parsed) == 1;
    return is_valid ? std::optional(parsed) : std::nullopt;
}

} // namespace

std::string Visitor::describe() const {
    return fmt::format("{} from {}", is_guest() ? "a guest" : key, address.empty() ? "an unknown address" : address);
}

Visitor identify(const Path& auth_info, std::string_view connection) {
    Visitor visitor{.address = std::string(connection.substr(0, connection.find(' ')))};
    if (!auth_info.is_absolute() || access(auth_info.c_str(), R_OK) != 0) return visitor;
    constexpr std::size_t kLongestAuthInfo = 1 << 16;
    const std::string text = read_file(auth_info, kLongestAuthInfo);
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> words = split(trim(line), ' ');
        if (words.size() < 3 || words[0] != "publickey") continue;
        visitor.id = to_hex(sha256(words[2]));
        visitor.key = key_fingerprint(std::string(words[2]));
        break;
    }
    return visitor;
}

std::string network_of(const std::string& address) {
    std::optional<in6_addr> parsed = parse_address(address);
    if (!parsed) return {};
    if (IN6_IS_ADDR_V4MAPPED(&*parsed) == 0) std::fill(&parsed->s6_addr[8], std::end(parsed->s6_addr), 0);
    std::array<char, INET6_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET6, &*parsed, text.data(), text.size());
}

bool is_loopback(const std::string& address) {
    return address == "::1" || network_of(address).starts_with("::ffff:127.");
}

} // namespace halflight
