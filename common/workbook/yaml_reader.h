/// @file
/// Reading a YAML file that a person wrote. Each refusal is a UsageError with the file and the
/// line.
#pragma once

#include <yaml-cpp/yaml.h>

#include <string>
#include <vector>

#include "common/base/files.h"

namespace warpbook {

class YamlReader {
 public:
  /// `item` is what the file lists, such as "exercise".
  YamlReader(fs::path file, std::string item) : file_(std::move(file)), item_(std::move(item)) {}

  [[nodiscard]] const fs::path& path() const { return file_; }
  [[nodiscard]] YAML::Node parse() const;
  [[noreturn]] void refuse(const YAML::Mark& mark, const std::string& reason) const;

  void expect_one_of(const YAML::Node& word, const char* noun,
                     const std::vector<std::string>& choices) const;
  /// It must be a map whose keys are among the choices, each once and with a value.
  void expect_keys(const YAML::Node& map, const char* noun,
                   const std::vector<std::string>& choices) const;

  /// One that the item must have.
  [[nodiscard]] YAML::Node field(const YAML::Node& entry, const char* key) const;
  [[nodiscard]] std::string text(const YAML::Node& node) const;
  [[nodiscard]] std::vector<std::string> texts(const YAML::Node& list) const;

 private:
  fs::path file_;
  std::string item_;
};

}  // namespace warpbook
