#include "halflight/host/log.hpp"

#include "halflight/base/text.hpp"

#include <syslog.h>

#include <mutex>

namespace halflight {
namespace {

void write_to_syslog(int priority, const std::string& text) {
    static std::once_flag opened;
    std::call_once(opened, [] { openlog("halflight", LOG_PID, LOG_USER); });
    syslog(priority, "%s", printable(text).c_str());
}

} // namespace

void log_event(const std::string& event) {
    write_to_syslog(LOG_INFO, event);
}

void log_problem(const std::string& problem) {
    write_to_syslog(LOG_WARNING, problem);
}

} // namespace halflight
