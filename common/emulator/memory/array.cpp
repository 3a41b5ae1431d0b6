#include "common/emulator/memory/array.h"

#include "common/emulator/report/fault_text.h"

namespace warpbook::emulator {

Array::Array(Space where, const Declaration& declaration, std::uintptr_t address)
    : space(where),
      allocated{address, declaration.bytes},
      usable(allocated),
      name(declaration.name),
      element(declaration.element),
      declared_at(declaration.place) {
  for (const std::size_t extent : declaration.extents) {
    if (extent != 0 && where != Space::dynamic_shared) extents.push_back(extent);
  }
}

std::string Array::element_text(std::uintptr_t address) const {
  const std::int64_t offset = offset_of(address);
  if (element.bytes == 0) return fmt::format("byte {} of {}", offset, name);
  const bool is_scalar = declared_at.file != nullptr && space != Space::dynamic_shared &&
                         extents.empty() && usable.contains(address);
  if (is_scalar) return name;

  std::int64_t index = offset / element.bytes;
  if (is_matrix() && index >= 0)
    return fmt::format("{}[{}] ({})", name, index, cell_text(index, row_length, holds_columns));
  std::string inner;
  for (std::size_t dimension = extents.size(); dimension > 1; --dimension) {
    const auto extent = static_cast<std::int64_t>(extents[dimension - 1]);
    inner.insert(0, fmt::format("[{}]", index % extent));
    index /= extent;
  }
  return fmt::format("{}[{}]{}", name, index, inner);
}

std::string Array::size_text() const {
  if (element.bytes == 0) return count_of(usable.bytes, "byte");
  const std::size_t elements = usable.bytes / element.bytes;
  if (is_matrix() && !holds_columns)
    return fmt::format("{} x {} elements", elements / row_length, row_length);
  if (extents.size() < 2) return count_of(elements, "element");
  std::vector<std::string> numbers;
  numbers.reserve(extents.size());
  for (const std::size_t extent : extents) numbers.push_back(std::to_string(extent));
  return join(numbers, " x ") + " elements";
}

}  // namespace warpbook::emulator
