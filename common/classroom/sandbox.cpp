#include "common/classroom/sandbox.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <thread>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"

namespace warpbook {
namespace {

constexpr int spare_processes = 32;
constexpr std::size_t scratch_bytes = 256 << 20;
constexpr int compiler_seconds = 30;
/// An answer lies this far down, so that it can include "../helpers.h".
const fs::path answer_place = "1/2/3/4";
const std::vector<std::string> as_nobody{"setpriv", "--reuid=65534", "--regid=65534",
                                         "--clear-groups"};

constexpr const char* correct_transpose = R"(
__global__ void flip(const float* in, float* out, int rows, int cols) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell < rows * cols) out[cell % cols * rows + cell / cols] = in[cell];
}
void transpose(const float* in, float* out, int rows, int cols) {
  flip<<<(rows * cols + 63) / 64, 64>>>(in, out, rows, cols);
})";

void extend(std::vector<std::string>& words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// Root's sandbox runs as nobody, who must be able to read these.
void open_to_all(const fs::path& folder) {
  constexpr auto readable = fs::perms::others_read | fs::perms::others_exec;
  if (geteuid() != 0) return;
  fs::permissions(folder, readable, fs::perm_options::add);
  for (const fs::path& path : fs::recursive_directory_iterator(folder))
    fs::permissions(path, readable, fs::perm_options::add);
}

/// Lays the checks out as an installation is.
void pack_kit(const fs::path& kit) {
  const Toolchain& tools = Toolchain::get();
  const auto copy_all = [](const fs::path& from, const fs::path& to,
                           const std::set<fs::path>& extensions) {
    for (const fs::path& file : fs::recursive_directory_iterator(from)) {
      if (extensions.contains(file.extension()))
        copy_with_folders(file, to / file.lexically_relative(from));
    }
  };
  copy_with_folders(own_executable(), kit / "bin/warpbook");
  copy_all(tools.libraries, kit / "lib", {".a", ".so", ".yaml"});
  copy_all(tools.checkout / "common", kit / "share/warpbook/common", {".h"});
  // The list of shipped chapters, and each one's CMakeLists.txt, settle the exercises' numbers.
  copy_all(tools.checkout / "chapters", kit / "share/warpbook/chapters", {".yaml", ".txt"});
  if (!tools.own.empty() && fs::exists(tools.own / "chapters"))
    copy_all(tools.own / "chapters", kit / "share/warpbook/chapters", {".yaml", ".txt"});
  open_to_all(kit);
}

/// The system's folders, and wherever else the compilers and libraries are installed.
std::set<fs::path> tool_folders() {
  std::set<fs::path> folders{
      "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
  const Toolchain& tools = Toolchain::get();
  std::vector<std::string> files = tools.emulator_links;
  extend(files, {tools.compiler, tools.nvcc()});
  for (const std::string& file : files) {
    const fs::path prefix = fs::path(file).parent_path().parent_path();
    const bool is_covered =
        is_inside(file, tools.libraries) ||
        std::any_of(folders.begin(), folders.end(),
                    [&](const fs::path& folder) { return is_inside(file, folder); });
    if (file.starts_with('/') && !is_covered && prefix != "/") folders.insert(prefix);
  }
  return folders;
}

}  // namespace

Sandbox::Sandbox(Isolation isolation, Limits limits, std::string seed,
                 std::vector<fs::path> secret_folders)
    : isolation_(isolation),
      limits_(limits),
      seed_(std::move(seed)),
      secret_folders_(std::move(secret_folders)) {
  secret_folders_.push_back(Toolchain::get().checkout);
  secret_folders_.push_back(Toolchain::get().own);
  std::erase(secret_folders_, "");
  pack_kit(kit_.path());
  const bool is_sealed = isolation == Isolation::sealed;
  const Finished trial =
      check({"--as=transpose"}, "trial.cu", {"", correct_transpose}, usable_cores().at(0));
  if (trial.succeeded()) return;
  throw UsageError(fmt::format(
      "no answer was checked, since a correct answer does not pass {}:\n{}\n{}",
      is_sealed ? "in the sandbox" : "within the limits", trim(trial.output.substr(0, 2000)),
      is_sealed ? "The sandbox needs bubblewrap 0.8 and user namespaces. To run the students' code "
                  "with no such protection, add --no-sandbox."
                : ""));
}

std::vector<std::string> Sandbox::isolating_command(const fs::path& answer_folder) const {
  std::vector<std::string> words;
  // The kernel does not hold root to a limit on processes.
  if (geteuid() == 0) words = as_nobody;
  // The check is the first process, so the answer sees no other, and cannot signal that one.
  extend(words, {"bwrap", "--as-pid-1", "--unshare-all", "--unshare-user", "--disable-userns",
                 "--die-with-parent", "--new-session", "--clearenv", "--proc", "/proc", "--dev",
                 "/dev", "--size", std::to_string(scratch_bytes), "--tmpfs", "/tmp"});
  for (const fs::path& folder : tool_folders()) {
    extend(words, {"--ro-bind-try", folder, folder});
    for (const fs::path& secret : secret_folders_) {
      const fs::path real = fs::weakly_canonical(secret);
      const fs::path seen = folder / real.lexically_relative(fs::weakly_canonical(folder));
      if (is_inside(real, fs::weakly_canonical(folder)))
        extend(words, {"--tmpfs", seen, "--remount-ro", seen});
    }
  }
  const std::string path =
      fs::path(Toolchain::get().compiler).parent_path().string() + ":/usr/bin:/bin";
  const char* const libraries = std::getenv("LD_LIBRARY_PATH");
  extend(words, {"--ro-bind", kit_.path(), "/warpbook", "--ro-bind", answer_folder, "/answer",
                 "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/answer" / answer_place,
                 "--setenv", "PATH", path, "--setenv", "LD_LIBRARY_PATH",
                 libraries == nullptr ? "" : libraries,
                 // The emulator may start a thread for each core, and those count too.
                 "prlimit", "--core=0",
                 fmt::format("--nproc={}", spare_processes + std::thread::hardware_concurrency())});
  return words;
}

double Sandbox::most_seconds(Limits limits, std::size_t hidden_cases) {
  const auto more = static_cast<double>(hidden_cases);
  return (2 + more) * limits.seconds + (1 + more) * compiler_seconds;  // A check has two runs.
}

Finished Sandbox::check(const std::vector<std::string>& words, const std::string& name,
                        const Copy& copy, int core) const {
  const TemporaryFolder answer;
  const fs::path folder = answer / answer_place;
  write_file(folder / name, copy.text);
  for (const auto& [path, text] : copy.headers) {
    const fs::path file = (folder / path).lexically_normal();
    try {
      if (is_inside(file, answer.path()) && !fs::exists(file)) write_file(file, text);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch)
      // A path that no file can have. The compiler will say that it is missing.
    }
  }
  open_to_all(answer.path());

  // Its own core, so that a busy neighbour cannot make it run out of time.
  Command command{.arguments = {"taskset", "--cpu-list", std::to_string(core)},
                  .seconds = most_seconds(limits_, std::ranges::count(words, "--also")),
                  .memory_bytes = static_cast<std::size_t>(limits_.mebibytes) << 20,
                  .output_bytes = 16 << 20};
  const bool is_sealed = isolation_ == Isolation::sealed;
  if (isolation_ == Isolation::other_user) extend(command.arguments, as_nobody);
  extend(command.arguments, is_sealed ? isolating_command(answer.path())
                                      : std::vector<std::string>{"env", "--chdir", folder});
  extend(command.arguments, {"env", "OPENBLAS_NUM_THREADS=1", "WARPBOOK_SEED=" + seed_,
                             "WARPBOOK_NVCC=" + Toolchain::get().nvcc(),
                             (is_sealed ? "/warpbook" : kit_.path()) / "bin/warpbook", "check"});
  extend(command.arguments, words);
  extend(command.arguments,
         {name, "--json", "--backend=emulator", fmt::format("--time-limit={}", limits_.seconds),
          fmt::format("--memory-limit={}", limits_.mebibytes)});
  return run(command);
}

}  // namespace warpbook
