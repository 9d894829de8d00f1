#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace halflight {

/// Nothing unless it is a real day, as YYYY-MM-DD.
std::optional<std::chrono::sys_days> parse_date(std::string_view text);
std::string date_of(std::chrono::year_month_day day);

} // namespace halflight
