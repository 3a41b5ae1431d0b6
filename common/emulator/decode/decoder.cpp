#include "common/emulator/decode/decoder.h"

#include <algorithm>

#include "common/base/files.h"
#include "common/emulator/machine/limits.h"
#include "common/report/own_code.h"

namespace warpbook::emulator {

Decoder::Decoder(ptx::Module& from, const Decoding& how, Code& into)
    : module(from), decoding(how), code(into), builder(into) {
  code.locations.emplace_back();
  code.shared.push_back({.space = Space::dynamic_shared});
  code.shared_starts.push_back(shared_address(0));
  code.is_for_hopper = module.is_for_hopper();
}

void Decoder::keep_out_of_line(const ptx::Function& function) {
  const auto is_it = [&](const auto& known) { return known.first == &function; };
  if (std::none_of(out_of_line.begin(), out_of_line.end(), is_it)) {
    out_of_line.emplace_back(&function, builder.new_labels(1));
  }
}

Rows Decoder::transfer_rows(std::size_t count) {
  while (code.transfer.size() < count) {
    builder.row_kinds[code.transfer.emplace_back(builder.new_rows(1)[0])].is_kept = true;
  }
  return {code.transfer.begin(), code.transfer.begin() + static_cast<std::ptrdiff_t>(count)};
}

std::optional<std::uint32_t> Decoder::own_location(const ptx::Line& line) {
  const auto [file, is_new_file] = own_files_.try_emplace(line.file);
  if (is_new_file) file->second = is_own_code(module.file(line.file));
  if (!file->second || line.number == 0) return std::nullopt;
  const auto [known, is_new] =
      locations_.try_emplace({line.file, line.number}, code.locations.size());
  if (is_new) code.locations.push_back({module.file(line.file), static_cast<int>(line.number)});
  return known->second;
}

const std::string& Decoder::text_of(std::uint32_t location) {
  const auto [known, is_new] = texts_.try_emplace(location);
  if (is_new)
    known->second = source_line(code.locations[location].file, code.locations[location].line);
  return known->second;
}

std::size_t Decoder::shared_slot(const ptx::Variable& variable) {
  const auto [known, is_new] = shared_slots_.try_emplace(variable.name, 0);
  if (!is_new) return known->second;
  const ptx::SourceVariable* const source = module.debug_info().variable(variable.name);
  if (variable.is_extern) {
    Description array = describe_variable(module, source, Space::dynamic_shared, variable.name,
                                          opt_in_shared_limit);
    array.extents.clear();
    code.extern_names.insert(array.name);
    if (code.shared[0].name.empty()) code.shared[0] = std::move(array);
    return 0;
  }
  if (code.shared.size() == first_cluster_slot)
    throw ptx::Unsupported("so many __shared__ variables");
  // A launch that needs more than a multiprocessor has is refused, so that is enough to know.
  const std::uint64_t bytes = std::min(variable.bytes, device_bytes);
  code.static_shared_bytes += variable.name.starts_with('%') ? 0 : bytes;
  // Dynamic shared memory has the bottom of the window, so these go down from its top. Large ones
  // are aligned well enough for any swizzle.
  const std::uint64_t alignment =
      std::max<std::uint64_t>(variable.alignment, bytes < 1024 ? 128 : 1024);
  window_left_ = (window_left_ - std::min(window_left_, bytes + 1)) / alignment * alignment;
  code.shared_starts.push_back(shared_address(code.shared.size()) +
                               (code.is_for_hopper ? window_left_ : 0));
  code.shared.push_back(
      describe_variable(module, source, Space::static_shared, variable.name, bytes));
  return known->second = code.shared.size() - 1;
}

Address Decoder::shared_start(const ptx::Variable& variable) {
  const std::size_t slot = shared_slot(variable);
  return code.shared_starts[slot];
}

std::size_t Decoder::add_named(Description description) {
  code.named.push_back(std::move(description));
  return code.named.size() - 1;
}

}  // namespace warpbook::emulator
