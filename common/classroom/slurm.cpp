#include "common/classroom/slurm.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"

namespace warpbook {

void run_as_job_array(const std::vector<std::string>& arguments, std::size_t students,
                      const fs::path& log_folder) {
  constexpr std::size_t students_per_task = 4;
  constexpr std::size_t most_tasks = 250;  // Well within the usual limits on an array and a queue.
  const std::size_t tasks = std::min((students - 1) / students_per_task + 1, most_tasks);

  // The words reach the script as its arguments, so none is ever read by a shell.
  const fs::path script = log_folder / "task.sh";
  write_file(script,
             fmt::format("#!/bin/sh\nexec \"$@\" --task=\"$SLURM_ARRAY_TASK_ID/{}\"\n", tasks));
  Command sbatch{{"sbatch", "--wait", "--parsable", "--job-name=warpbook-grade",
                  "--cpus-per-task=1", fmt::format("--array=0-{}", tasks - 1),
                  "--output=" + join(split(log_folder.string(), '%'), "%%") + "/%A_%a.log", script,
                  own_executable(), "grade"}};
  sbatch.arguments.insert(sbatch.arguments.end(), arguments.begin(), arguments.end());

  fmt::print("Waiting for a job array of {}. `squeue --me` shows how far it is.\n",
             count_of(tasks, "task"));
  std::fflush(stdout);
  const Finished finished = run(sbatch);
  // A job that was taken has printed its number.
  const std::vector<std::string> lines = split_lines(finished.output);
  const bool was_taken = std::any_of(lines.begin(), lines.end(), [](const std::string& line) {
    return std::isdigit(static_cast<unsigned char>(line[0])) != 0;
  });
  if (!was_taken) throw UsageError("Slurm did not take the job:\n" + trim(finished.output));
}

}  // namespace warpbook
