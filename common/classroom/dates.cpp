#include "common/classroom/dates.h"

#include <fmt/chrono.h>

#include <cstdlib>

#include "common/base/error.h"
#include "common/base/files.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

std::tm on_the_clock(Time time) {
  std::tm fields{};
  localtime_r(&time, &fields);
  return fields;
}

}  // namespace

void use_time_zone(const std::string& name) {
  if (!fs::is_regular_file("/usr/share/zoneinfo/" + name)) {
    throw UsageError(fmt::format(
        "there is no time zone '{}'. Write one such as America/Chicago, and install tzdata.",
        name));
  }
  setenv("TZ", name.c_str(), 1);
  tzset();
}

std::optional<Time> parse_time(const std::string& text, const char* format) {
  std::tm fields{};
  fields.tm_hour = 23;
  fields.tm_min = 59;
  fields.tm_isdst = -1;
  const char* const end = strptime(text.c_str(), format, &fields);
  if (end == nullptr || *end != '\0' || fields.tm_year < 70) return std::nullopt;
  const std::tm given = fields;
  const Time time =
      contains(format, "%z") ? timegm(&fields) - given.tm_gmtoff : std::mktime(&fields);
  return fields.tm_mday == given.tm_mday ? std::optional(time) : std::nullopt;  // Not 30 February.
}

std::optional<Time> parse_time(const std::string& text) {
  std::string plain = replaced(replaced(replaced(text, "UTC", "Z"), "T", " "), "/", "-");
  if (const std::size_t point = plain.find('.');
      point != std::string::npos && point > plain.find(':'))
    plain.erase(point, plain.find_first_not_of("0123456789", point + 1) - point);
  for (const char* format : {"%F", "%F %R", "%F %T", "%F %R %z", "%F %T %z"}) {
    if (const std::optional<Time> time = parse_time(plain, format)) return time;
  }
  return std::nullopt;
}

Time days_after(Time time, int days) {
  std::tm fields = on_the_clock(time);
  fields.tm_mday += days;
  fields.tm_isdst = -1;
  return std::mktime(&fields);
}

std::string time_text(Time time) { return fmt::format("{:%Y-%m-%d %H:%M}", on_the_clock(time)); }

}  // namespace warpbook
