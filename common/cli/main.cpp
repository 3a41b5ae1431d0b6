#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "common/base/ending.h"
#include "common/base/text.h"
#include "common/cli/commands.h"

namespace warpbook {
namespace {

struct Verb {
  const char* name;
  const char* summary;
  ExitStatus (*run)(const Words& arguments);
};

constexpr std::array verbs{
    Verb{"list", "Show your progress, and what to do next", list_command},
    Verb{"check", "Check an exercise, or any file against a problem", check_command},
    Verb{"hint", "Get the next hint for an exercise", hint_command},
    Verb{"watch", "Check each exercise whenever you save it", watch_command},
    Verb{"reset", "Start an exercise again, keeping a copy of your work", reset_command},
    Verb{"submit", "Say what passes, and pack an assignment to hand in", submit_command},
    Verb{"explain", "Say why a kernel is wrong or slow, line by line", explain_command},
    Verb{"nvcc", "Stand in for nvcc in your own build, so that explain can run its program",
         nvcc_command},
    Verb{"doctor", "Report the compiler, toolkit, driver and GPU, and what does not fit",
         doctor_command},
    Verb{"record", "For teachers: run every chapter on the GPU, and keep the results",
         record_command},
    Verb{"compare", "For teachers: set cards' results side by side", compare_command},
    Verb{"handout", "For teachers: write a copy for students, with no solutions", handout_command},
    Verb{"grade", "For teachers: grade a class's submissions", grade_command},
    Verb{"autograder", "For teachers: write an autograder for Gradescope", autograder_command},
    Verb{"fingerprint", "For teachers: print a starter's fingerprint", fingerprint_command},
    Verb{"vet", "For teachers: test a problem with wrong answers", vet_command},
};

void print_help() {
  fmt::print("Usage: warpbook COMMAND [--help]\n\n");
  for (const Verb& verb : verbs) fmt::print("  {:13}{}\n", verb.name, verb.summary);
}

/// A caller that asked for JSON gets its one object even when the call is refused.
ExitStatus run_verb(const Verb& verb, const Words& arguments) {
  try {
    return verb.run(arguments);
  } catch (const Error& error) {
    if (std::count(arguments.begin(), arguments.end(), "--json") > 0) {
      fmt::print("{}", json_text({{"verdict", "fail"},
                                  {"launches", Json::array()},
                                  {"faults", std::vector{Fault{"bad_call", error.what()}}}}));
    }
    throw;
  }
}

ExitStatus dispatch(const Words& words) {
  if (words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_help();
    return words.empty() ? ExitStatus::bad_call : ExitStatus::success;
  }
  if (words[0] == "--version") {
    fmt::print("warpbook {}\n", WARPBOOK_VERSION);
    return ExitStatus::success;
  }
  Words names;
  for (const Verb& verb : verbs) names.emplace_back(verb.name);
  return run_verb(verbs.at(one_of(words[0], "command", names)), {words.begin() + 1, words.end()});
}

}  // namespace
}  // namespace warpbook

int main(int argc, char** argv) {
  warpbook::tidy_up_on_signals();
  return warpbook::report_errors([&] { return warpbook::dispatch({argv + 1, argv + argc}); });
}
