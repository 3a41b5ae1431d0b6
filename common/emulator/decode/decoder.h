/// @file
/// What all the functions that make up one kernel share while they are decoded.
#pragma once

#include "common/emulator/decode/decode.h"
#include "common/emulator/instructions/builder.h"

namespace warpbook::emulator {

class Decoder {
 public:
  Decoder(ptx::Module& from, const Decoding& how, Code& into);

  ptx::Module& module;
  const Decoding& decoding;
  Code& code;
  Builder builder;

  /// The functions that are being expanded, outermost first, and the rows that their locals take.
  std::vector<const ptx::Function*> stack;
  std::uint32_t local_rows = 0;
  std::uint32_t most_local_rows = 0;

  /// The label that each instance starts at.
  std::vector<std::uint64_t> entry_labels;
  /// For each instance, the variable among `code.named` that nvcc has warned of, if there is one.
  std::vector<std::optional<std::size_t>> warned_of;

  /// Functions that are called without being expanded, and their labels.
  std::vector<std::pair<const ptx::Function*, std::uint64_t>> out_of_line;
  void keep_out_of_line(const ptx::Function& function);
  Rows transfer_rows(std::size_t count);

  /// Its place among the code's locations. Nothing if the line is none of the program's own.
  std::optional<std::uint32_t> own_location(const ptx::Line& line);
  /// The text of an own line.
  const std::string& text_of(std::uint32_t location);

  Address shared_start(const ptx::Variable& variable);
  std::size_t add_named(Description description);

 private:
  std::size_t shared_slot(const ptx::Variable& variable);

  std::uint64_t window_left_ = shared_window_bytes;
  std::map<std::uint64_t, bool> own_files_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> locations_;
  std::map<std::uint32_t, std::string> texts_;
  std::map<std::string_view, std::size_t> shared_slots_;
};

}  // namespace warpbook::emulator
