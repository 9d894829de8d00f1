#include "tcp_state.hpp"

#ifdef __linux__

#include "halflight/base/words.hpp"

#include <arpa/inet.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

namespace halflight {
namespace {

/// Zeros stand for what the bytes lack, as they do for the fields that an older kernel does not have.
template <class Record>
Record record_from(std::string_view bytes) {
    Record record{};
    std::memcpy(&record, bytes.data(), std::min(bytes.size(), sizeof record));
    return record;
}

/// The body of the kernel's answer; empty if it has none. See sock_diag(7).
std::string ask_kernel(const inet_diag_req_v2& request) {
    struct {
        nlmsghdr header;
        inet_diag_req_v2 body;
    } const message{{sizeof message, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, 0, 0}, request};
    const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG);
    if (kernel < 0) return {};
    std::string answer(2048, '\0');
    const ssize_t got =
        send(kernel, &message, sizeof message, 0) > 0 ? recv(kernel, answer.data(), answer.size(), 0) : 0;
    close(kernel);
    answer.resize(std::max<ssize_t>(0, got));
    return record_from<nlmsghdr>(answer).nlmsg_type == SOCK_DIAG_BY_FAMILY ? answer.substr(sizeof(nlmsghdr)) : "";
}

} // namespace

std::optional<TcpState> tcp_state(TcpEnd local, TcpEnd remote) {
    inet_diag_req_v2 request{};
    request.sdiag_family = local.address.find(':') == std::string_view::npos ? AF_INET : AF_INET6;
    request.sdiag_protocol = IPPROTO_TCP;
    request.idiag_ext = 1U << (INET_DIAG_INFO - 1U);
    request.id.idiag_cookie[0] = request.id.idiag_cookie[1] = INET_DIAG_NOCOOKIE;
    const auto fill = [&](TcpEnd end, void* address, std::uint16_t& port) {
        port = htons(static_cast<std::uint16_t>(parse_integer(end.port).value_or(0)));
        return inet_pton(request.sdiag_family, std::string(end.address).c_str(), address) == 1;
    };
    if (!fill(local, &request.id.idiag_src, request.id.idiag_sport)) return std::nullopt;
    if (!fill(remote, &request.id.idiag_dst, request.id.idiag_dport)) return std::nullopt;

    const std::string answer = ask_kernel(request);
    const auto found = record_from<inet_diag_msg>(answer);
    // For a connection that has gone, the kernel answers with the socket that listens on its port.
    constexpr int kEstablished = 1;
    if (found.idiag_state != kEstablished) return std::nullopt;
    for (std::size_t at = sizeof found; at + sizeof(rtattr) < answer.size();) {
        const auto attribute = record_from<rtattr>(std::string_view(answer).substr(at));
        if (attribute.rta_len < sizeof attribute) break;
        if (attribute.rta_type == INET_DIAG_INFO) {
            const auto info = record_from<tcp_info>(
                std::string_view(answer).substr(at + sizeof attribute, attribute.rta_len - sizeof attribute));
            if (info.tcpi_bytes_acked == 0) break;
            return TcpState{info.tcpi_bytes_acked + found.idiag_wqueue, info.tcpi_bytes_acked,
                            info.tcpi_bytes_received - found.idiag_rqueue, info.tcpi_min_rtt / 1e6,
                            info.tcpi_last_data_recv / 1e3};
        }
        at += RTA_ALIGN(attribute.rta_len);
    }
    return std::nullopt;
}

} // namespace halflight

#else

std::optional<halflight::TcpState> halflight::tcp_state(TcpEnd /*local*/, TcpEnd /*remote*/) {
    return std::nullopt;
}

#endif
