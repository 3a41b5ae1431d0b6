/// @file
/// Where a program's results go: the terminal, and files for the lessons.
#pragma once

#include <string>
#include <string_view>

#include "common/draw/table.h"

namespace warpbook {

class Page {
 public:
  struct Destinations {
    bool terminal = true;
    std::string svg_folder{};       ///< Gets NAME.svg for each figure.
    std::string markdown_folder{};  ///< Gets NAME.md for each table.
  };

  explicit Page(Destinations destinations) : to_(std::move(destinations)) {}

  void heading(std::string_view title) const;
  void paragraph(std::string_view words) const;
  /// Text that is already laid out.
  void verbatim(std::string_view text) const;

  /// The caption says where the figures come from.
  void table(const std::string& name, const Table& table, std::string_view caption) const;

  /// Shows a Chart or a Picture.
  template <class Figure>
  void figure(const std::string& name, const Figure& figure) const {
    verbatim(figure.text());
    if (!to_.svg_folder.empty()) save_svg(name, figure.svg());
  }

 private:
  void save_svg(const std::string& name, std::string_view svg) const;

  Destinations to_;
};

}  // namespace warpbook
