#include "common/emulator/device/kernel.h"

#include <cstring>

#include "common/emulator/ptx/names.h"
#include "common/report/own_code.h"

namespace warpbook::emulator {

Kernel::Kernel(LoadedModule& module, const ptx::Function& function)
    : module_(module), function_(function), name_(ptx::source_name(function.name)) {
  for (const ptx::Origin& origin : module.optimised().body_of(function).origins) {
    if (origin.line.number == 0 || origin.inlined_at) continue;
    defined_at_ = {module.optimised().file(origin.line.file), static_cast<int>(origin.line.number)};
    is_library_ = !is_own_code(defined_at_->file);
    break;
  }
}

const ptx::Function* Kernel::twin() {
  if (twin_) return *twin_;
  if (is_library_) return *(twin_ = nullptr);
  const std::string wanted = ptx::stable_name(function_.name);
  if (module_.unoptimised() != nullptr) {
    for (const auto& [symbol, function] : module_.unoptimised()->functions()) {
      if (function.is_kernel && ptx::stable_name(symbol) == wanted) return *(twin_ = &function);
    }
  }
  throw ptx::Unsupported("a kernel that has no unoptimised PTX, since it cannot check one");
}

Code& Kernel::optimised() {
  if (!optimised_) optimised_ = module_.decode(module_.optimised(), function_, std::nullopt);
  return *optimised_;
}

Code* Kernel::unoptimised(const std::optional<Location>& breakpoint) {
  if (twin() == nullptr) return nullptr;
  if (!unoptimised_ || breakpoint != breakpoint_)
    unoptimised_ = module_.decode(*module_.unoptimised(), *twin(), breakpoint);
  breakpoint_ = breakpoint;
  return &*unoptimised_;
}

KernelLimits Kernel::limits() {
  return {function_.max_threads, optimised().static_shared_bytes, max_dynamic_bytes, defined_at_,
          function_.cluster};
}

void Kernel::name_arrays(KernelLaunch& launch) {
  const ptx::SourceFunction* const source =
      twin() == nullptr ? nullptr : module_.unoptimised()->debug_info().function(twin()->name);
  if (source == nullptr) return;
  struct Argument {
    std::string name;
    const ptx::SourceType* type;
    std::uint64_t offset;
  };
  std::vector<Argument> arguments;
  const std::vector<std::uint32_t> offsets = parameter_offsets(function_);
  for (const ptx::SourceVariable& variable : source->variables) {
    if (variable.is_parameter && arguments.size() + 1 < offsets.size())
      arguments.push_back({variable.name, variable.type, offsets[arguments.size()]});
  }

  const std::size_t parameters = arguments.size();  // Their members follow them.
  std::vector<const Array*> named;
  constexpr std::size_t most_arguments = 1024;
  for (std::size_t index = 0; index < std::min(arguments.size(), most_arguments); ++index) {
    const auto [name, type, offset] = arguments[index];
    for (const ptx::SourceType::Member& member : type->members) {
      arguments.push_back({member.name.empty() ? name : name + "." + member.name, member.type,
                           offset + member.offset});
    }
    Address address = 0;
    if (type->kind != ptx::SourceType::Kind::pointer ||
        !launch.parameters.covers(launch.parameters.start + offset, sizeof address))
      continue;
    std::memcpy(&address, launch.parameters.data + offset, sizeof address);
    const ptx::SourceType& element = type->element->innermost();
    launch.pointers.push_back({name, address, element.bytes});

    Array* const array = launch.memory.find(address);
    if (array == nullptr || array->is_variable || std::count(named.begin(), named.end(), array) > 0)
      continue;
    named.push_back(array);
    array->passed_at = launch.launched_at;
    array->was_in_struct = index >= parameters;
    if (!name.empty()) array->name = name;
    if (array->operand.empty() && !array->is_freed) array->set_element(element);
  }
}

}  // namespace warpbook::emulator
