#include "sshd.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <pwd.h>
#include <sys/socket.h>
#include <unistd.h>

namespace halflight::testing {
namespace {

std::string user_name() {
    return getpwuid(getuid())->pw_name;
}

int free_loopback_port() {
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t length = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool found = bind(probe, generic, length) == 0 && getsockname(probe, generic, &length) == 0;
    close(probe);
    if (!found) throw std::runtime_error("no free port");
    return ntohs(address.sin_port);
}

void replace_once(std::string& text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    if (at == std::string::npos) throw std::runtime_error("the shipped sshd config lacks: " + from);
    text.replace(at, from.size(), to);
}

} // namespace

Sshd::Sshd(const TempFolder& folder, const std::string& config) : folder_(folder), port_(free_loopback_port()) {
    folder.write("authorized_keys", "");
    folder.write("sshd_config",
                 fmt::format("ListenAddress 127.0.0.1\nPort {}\nHostKey {}\nPidFile none\nUsePAM no\nStrictModes no\n"
                             "PasswordAuthentication no\nKbdInteractiveAuthentication no\nAuthorizedKeysFile {}\n"
                             "PrintMotd no\nPrintLastLog no\nMaxStartups 200\nSubsystem sftp internal-sftp\n{}\n",
                             port_, key("host"), folder / "authorized_keys", config));
    folder.write("known_hosts", fmt::format("[127.0.0.1]:{} {}", port_, contents(key("host") + ".pub")));
    folder.write("sshd.log", "");
    // As root, sshd insists on this empty folder, which Debian makes only when it starts the service.
    if (getuid() == 0) std::filesystem::create_directories("/run/sshd");
    if (process_.emplace(fork()).id() == 0) {
        become({{find_program("sshd").value(), "-D", "-f", folder / "sshd_config", "-E", folder / "sshd.log"}, {}, {}});
    }
    for (const Seconds end = clock_now() + 20; log().find("Server listening") == std::string::npos; sleep_for(0.01)) {
        if (process_->status() || clock_now() > end) throw std::runtime_error("sshd did not start: " + log());
    }
}

std::string Sshd::key(const std::string& name) const {
    std::string path = folder_ / (name + ".key");
    if (std::filesystem::exists(path)) return path;
    run({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", path}, {}, {}});
    if (name != "host") {
        folder_.write("authorized_keys", contents(folder_ / "authorized_keys") + contents(path + ".pub"));
    }
    return path;
}

Arguments Sshd::ssh(const std::string& key_name, const Arguments& options, const Arguments& remote) const {
    Arguments command{"ssh", "-F",        "none", "-i",  key(key_name), "-p", std::to_string(port_),
                      "-l",  user_name(), "-e",   "none"};
    for (const std::string& option :
         Arguments{"IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes", "KexAlgorithms=curve25519-sha256",
                   "UserKnownHostsFile=" + folder_ / "known_hosts"}) {
        command.insert(command.end(), {"-o", option});
    }
    command.insert(command.end(), options.begin(), options.end());
    command.emplace_back("127.0.0.1");
    command.insert(command.end(), remote.begin(), remote.end());
    return command;
}

std::string shipped_sshd_config(const TempFolder& folder, const std::string& host_flags, const Path& program) {
    std::filesystem::create_directories(folder / "state");
    std::string config = contents(source_path("docs/sshd_config.example"));
    replace_once(config, "Match User play", "Match User " + user_name());
    replace_once(config, "AuthorizedKeysCommandUser nobody", "AuthorizedKeysCommandUser " + user_name());
    replace_once(config, "ForceCommand /usr/bin/halflight host",
                 fmt::format("ForceCommand {} host --state {} {}", program.string(), folder / "state", host_flags));
    return config;
}

std::string sshd_obstacle() {
    for (const char* program : {"sshd", "ssh", "ssh-keygen"}) {
        if (!find_program(program)) return fmt::format("{} is not installed", program);
    }
    return {};
}

} // namespace halflight::testing
