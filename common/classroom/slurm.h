/// @file
/// Sharing the grading out over a cluster.
#pragma once

#include <string>
#include <vector>

#include "common/base/files.h"

namespace warpbook {

/// Runs `warpbook grade ARGUMENTS --task I/N` as a job array, from the working folder, and waits
/// for it. Throws UsageError if Slurm will not take the job. Tasks that fail are the caller's to
/// notice.
void run_as_job_array(const std::vector<std::string>& arguments, std::size_t students,
                      const fs::path& log_folder);

}  // namespace warpbook
