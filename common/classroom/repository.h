/// @file
/// What a student's git repository says of a file. Its dates are by the student's own clock.
#pragma once

#include <optional>
#include <string>

#include "common/base/files.h"
#include "common/classroom/dates.h"

namespace warpbook {

struct Version {
  std::string commit;
  Time time;
};

/// The last commit that changed the file, or the archive that holds it. Nothing if there is none,
/// or if the folder is no repository.
std::optional<Version> last_version(const fs::path& folder, fs::path file,
                                    std::optional<Time> before = {});

std::optional<std::string> text_in(const fs::path& folder, const Version& version,
                                   const fs::path& file);

}  // namespace warpbook
