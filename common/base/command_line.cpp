#include "common/base/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_(std::make_shared<CLI::App>(description, program)) {
  app_->allow_extras();  // They get a better message in parse().
}

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag_callback(
      names_.emplace_back(name), [&value] { value = true; }, help);
}

void CommandLine::option(const std::string& name, const char* kind, std::string& value,
                         const std::string& help) {
  std::ranges::copy(split(name, ','), std::back_inserter(names_));
  CLI::Option* const option = app_->add_option(name, value, help);
  option->type_name(kind);
  if (help.empty()) option->group("");
}

void CommandLine::option(const std::string& name, const char* kind,
                         std::optional<std::string>& value, const std::string& help) {
  const auto keep = [&value](const std::string& text) { value = text; };
  app_->add_option_function<std::string>(names_.emplace_back(name), keep, help)->type_name(kind);
}

void CommandLine::choice(const std::string& name, std::string& value,
                         const std::vector<std::string>& choices, const std::string& help) {
  const auto keep = [=, &value](const std::string& text) {
    value = choices[one_of(text, name, choices)];
  };
  app_->add_option_function<std::string>(names_.emplace_back(name), keep, help)
      ->type_name(join(choices, "|"));
}

void CommandLine::list(const std::string& name, const char* kind, std::vector<std::string>& values,
                       const std::string& help) {
  CLI::Option* const option = app_->add_option(names_.emplace_back(name), values, help);
  option->type_name(kind);
  if (name.starts_with('-')) option->delimiter(',');
}

void CommandLine::refuse_empty(const std::string& name) {
  app_->get_option(name)->check(
      [](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); });
}

void CommandLine::footer(const std::string& text) { app_->footer(text); }

bool CommandLine::parse(const std::vector<std::string>& arguments) {
  const std::string see_help = fmt::format(" See `{} --help`.", app_->get_name());
  try {
    app_->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app_->help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}.{}", error.what(), see_help));
  }
  for (const std::string& extra : app_->remaining()) {
    if (extra == "--") continue;
    throw UsageError(
        fmt::format("did not expect '{}'.{}{}", extra, suggestion(extra, names_), see_help));
  }
  return true;
}

int whole_number(std::string_view text, std::string_view flag, int least, int most) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) {
    throw UsageError(fmt::format("{} must be a whole number from {} to {}, not '{}'.", flag, least,
                                 with_commas(most), text));
  }
  return number;
}

}  // namespace warpbook
