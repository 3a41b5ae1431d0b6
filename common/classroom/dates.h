/// @file
/// Deadlines, and the times at which work came in.
#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace warpbook {

using Time = std::time_t;

/// For every time that names no zone of its own. Throws UsageError if there is no such zone.
void use_time_zone(const std::string& name);

/// "2027-01-22 17:00", perhaps with a T, seconds and an offset. A day alone means 23:59.
std::optional<Time> parse_time(const std::string& text);

/// In a format of strptime's.
std::optional<Time> parse_time(const std::string& text, const char* format);

/// At the same time on the clock, even if the clocks have changed.
Time days_after(Time time, int days);

/// "2027-01-22 17:00".
std::string time_text(Time time);

}  // namespace warpbook
