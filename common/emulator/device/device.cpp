#include "common/emulator/device/device.h"

#include <csignal>
#include <cstring>

#include "common/base/error.h"
#include "common/emulator/checks/check.h"
#include "common/emulator/device/memory_calls.h"
#include "common/emulator/device/order_calls.h"
#include "common/report/fault_text.h"

namespace warpbook::emulator {

using protocol::Message;
using protocol::Reply;

Device::Device(const fs::path& program) : journal_(program) {
  configure({.print_faults = std::getenv(report_variable) == nullptr});
}

/// The last one is never destroyed: the destructors of a program's static objects may still free
/// buffers.
Device*& Device::current() {
  static Device* device = nullptr;
  return device;
}

Device& Device::get() {
  static std::once_flag once;
  std::call_once(once, [] {
    if (current() == nullptr) start_for(own_executable());
  });
  return *current();
}

Device& Device::start_for(const fs::path& program) {
  delete std::exchange(current(), nullptr);
  return *(current() = new Device(program));
}

void Device::configure(const Options& options) {
  const std::scoped_lock lock(mutex_);
  options_ = options;
  for (const auto& [variable, option] :
       {std::pair{traced_accesses_variable, &options_.traced_accesses},
        {checked_work_variable, &options_.checked_work},
        {loop_iterations_variable, &options_.loop_iterations},
        {mapped_launches_variable, &options_.mapped_launches},
        {schedule_variable, &options_.schedule}}) {
    if (const char* text = std::getenv(variable)) *option = std::strtoull(text, nullptr, 10);
  }
  journal_.prints = options.print_faults;
  journal_.folds = options.warns;
}

Report Device::take_report() {
  const std::scoped_lock lock(mutex_);
  launcher_.renew_budget();
  host_view_.forget();
  if (options_.warns) warnings_.conclude(memory_);
  return journal_.take();
}

void Device::set_sticky_error(cudaError_t error) {
  const std::scoped_lock lock(mutex_);
  sticky_error_ = error;
}

void Device::describe_buffer(const BufferUse& use) {
  const std::scoped_lock lock(mutex_);
  const auto start = reinterpret_cast<Address>(use.start);
  Array* const array = memory_.find(start);
  if (array == nullptr || array->is_variable || array->is_freed ||
      !array->covers(start, use.bytes)) {
    throw Error("describe_buffer needs memory that CUDA has allocated.");
  }
  array->guard_bytes = start - array->start;
  array->usable_bytes = use.bytes;
  array->name = array->operand = use.name;
  array->element_bytes = use.element_bytes;
  array->row_length = use.row_length;
  array->holds_columns = use.holds_columns;
  array->read_only = !use.is_output && !use.is_in_place;
  array->allocated_at.clear();  // The harness's own lines would only distract.
  array->uploads = {};
  // Nothing notes what the host writes to memory that it can reach.
  if (!use.is_output || array->space != Space::device) return;
  array->states = Pages(array->bytes, true);
  array->written_prefix = 0;
  mark_written(*array, 0, array->guard_bytes);
  mark_written(*array, array->guard_bytes + use.bytes,
               array->bytes - array->guard_bytes - use.bytes);
}

template <class Call>
Reply Device::answer(const Call& call, const Message& message) {
  if constexpr (std::is_invocable_v<MemoryCall, Call>) {
    if constexpr (!std::is_same_v<Call, protocol::Read> && !std::is_same_v<Call, protocol::Locate>)
      launcher_.idle_launches.forget_all();
    if constexpr (std::is_same_v<Call, protocol::Blas>)
      timeline_.begin(message.stream, printable(message.data.substr(0, 60)), message.where);
    return MemoryCall{memory_, journal_, timeline_, uses_, warnings_, message}(call);
  } else if constexpr (std::is_invocable_v<OrderCall, Call>) {
    return OrderCall{memory_, journal_, timeline_, uses_, warnings_, message}(call);
  } else {
    return {};  // It is for the judge.
  }
}

Reply Device::serve(const Message& message) {
  const std::scoped_lock lock(mutex_);
  const bool needs_no_device = std::holds_alternative<protocol::Reset>(message.body) ||
                               std::holds_alternative<protocol::ListClosedPages>(message.body) ||
                               std::holds_alternative<protocol::HostCrash>(message.body);
  Reply reply{sticky_error_};
  try {
    if (sticky_error_ == cudaSuccess || needs_no_device)
      reply = std::visit([&](const auto& call) { return answer(call, message); }, message.body);
  } catch (const ptx::Unsupported& refusal) {
    reply = answer(protocol::UnsupportedCall{}, {{}, refusal.what(), message.where});
  } catch (const std::out_of_range&) {
    reply.error = cudaErrorInvalidResourceHandle;
  } catch (const std::bad_alloc&) {
    journal_.add_findings({{"memory_limit",
                            fmt::format("The emulator has run out of memory. Its device has {}.",
                                        byte_size(device_bytes)),
                            {{{}, message.where, "the call"}},
                            "Use a smaller size."}});
    reply.error = sticky_error_ = cudaErrorMemoryAllocation;
  }
  if (sticky_error_ != cudaSuccess)
    uses_.forget_all();  // Every later wait fails, and so would not count.
  reply.sticky_error = sticky_error_;
  reply.pages_version = uses_.pages_version();
  return reply;
}

Reply Device::serve_answer(const Message& message) {
  const std::scoped_lock lock(mutex_);
  const bool is_blind = options_.experiment == Experiment::blind_host;
  if (is_blind) host_view_.unveil();
  Reply reply = serve(message);
  host_view_.watch(message, reply);
  if (is_blind) host_view_.veil(message, reply);
  return reply;
}

Reply Device::answer(const protocol::LoadModule& /*call*/, const Message& message) {
  modules_.emplace_back(message.data, memory_);
  return {.value = modules_.size() - 1};
}

Reply Device::answer(const protocol::FindVariable& call, const Message& message) {
  const Array* const array = modules_.at(call.module).variable(message.data);
  return array == nullptr ? Reply{cudaErrorInvalidSymbol}
                          : Reply{.value = array->start, .size = array->bytes};
}

Reply Device::answer(const protocol::FindKernel& call, const Message& message) {
  LoadedModule& module = modules_.at(call.module);
  const auto found = module.optimised().functions().find(message.data);
  if (found == module.optimised().functions().end() || !found->second.is_kernel) {
    throw ptx::Unsupported("a kernel that was not compiled for compute capability 8.0");
  }
  const ptx::Function& function = found->second;
  const std::vector<std::uint32_t> offsets = parameter_offsets(function);
  std::vector<protocol::Parameter> parameters;
  parameters.reserve(function.parameters.size());
  for (const ptx::Variable& parameter : function.parameters)
    parameters.push_back({offsets[parameters.size()], parameter.bytes});
  kernels_.emplace_back(module, function);
  return {.value = kernels_.size() - 1, .data = protocol::pack(parameters)};
}

Reply Device::answer(const protocol::DescribeKernel& call, const Message& /*message*/) {
  Kernel& kernel = kernels_.at(call.kernel);
  const KernelLimits limits = kernel.limits();
  const Code& code = kernel.optimised();
  const protocol::KernelFacts facts{
      limits.max_threads == 0 ? max_block_threads : limits.max_threads, limits.static_shared_bytes,
      limits.shared_limit() - std::min(limits.shared_limit(), limits.static_shared_bytes),
      protocol::Number{code.rows - code.first_local_row} * word_bytes};
  return {.data = protocol::pack(std::vector{facts})};
}

Reply Device::answer(const protocol::SetSharedLimit& call, const Message& /*message*/) {
  Kernel& kernel = kernels_.at(call.kernel);
  const std::uint64_t most = capacity(kernel.optimised().is_for_hopper).block_shared_bytes;
  if (call.dynamic_bytes > most || call.dynamic_bytes + kernel.limits().static_shared_bytes > most)
    return {cudaErrorInvalidValue};
  kernel.max_dynamic_bytes = call.dynamic_bytes;
  return {};
}

Reply Device::answer(const protocol::RunKernel& call, const Message& message) {
  const Architecture* const chosen = chosen_architecture();
  if (chosen != nullptr && chosen->capability != 90 &&
      kernels_.at(call.kernel).optimised().is_for_hopper)
    return {cudaErrorNoKernelImageForDevice};
  ++launches_;
  Reply reply = launcher_.launch(kernels_.at(call.kernel), call, message);
  sticky_error_ = reply.sticky_error;
  return reply;
}

Reply Device::answer(const protocol::MemoryInUse& /*call*/, const Message& /*message*/) {
  return {.value = memory_.bytes_in_use()};
}

Reply Device::answer(const protocol::Reset& /*call*/, const Message& message) {
  const int device = timeline_.device_of(message.stream);
  timeline_.host_awaits_device(device);
  launcher_.idle_launches.forget_all();
  for (Array* array : memory_.allocations()) {
    if (array->device != device) continue;
    uses_.forget(*array);
    warnings_.released(*array);
    memory_.release(*array);
  }
  for (Kernel& kernel : kernels_) kernel.max_dynamic_bytes.reset();
  sticky_error_ = cudaSuccess;
  return {};
}

Reply Device::answer(const protocol::SetPeerAccess& call, const Message& message) {
  const std::pair pair(timeline_.device_of(message.stream), static_cast<int>(call.peer));
  launcher_.idle_launches.forget_all();
  if (call.is_allowed == 0)
    return {launcher_.peers.erase(pair) > 0 ? cudaSuccess : cudaErrorPeerAccessNotEnabled};
  return {launcher_.peers.insert(pair).second ? cudaSuccess : cudaErrorPeerAccessAlreadyEnabled};
}

Reply Device::answer(const protocol::BadSymbol& /*call*/, const Message& message) {
  return {journal_.refuse(message.where, "The symbol is not a __device__ or __constant__ variable.",
                          "Pass the variable itself: no & before it, and no quotes around it.",
                          cudaErrorInvalidSymbol)};
}

Reply Device::answer(const protocol::UnsupportedCall& /*call*/, const Message& message) {
  journal_.add_findings(
      {unsupported_finding(message.data.substr(0, 200), {{}, message.where, "used here"})});
  return {sticky_error_ = cudaErrorNotSupported};
}

Reply Device::answer(const protocol::HostCrash& call, const Message& message) {
  // A program that aborts once a kernel has died is only reacting to that.
  if (call.signal == SIGABRT && sticky_error_ != cudaSuccess && journal_.has_faults()) return {};
  const Array* const array = call.signal == SIGSEGV ? memory_.find(call.address) : nullptr;
  if (array == nullptr) {
    journal_.add_findings(
        {{"crash",
          fmt::format("Host code crashed: {}.", strsignal(static_cast<int>(call.signal))),
          {{{}, message.where, "here"}},
          call.signal == SIGFPE ? "" : host_crash_advice}});
    return {};
  }
  journal_.add_findings(
      {{"device_pointer_on_host",
        fmt::format("Host code touches {}, which is device memory.",
                    array->element_text(static_cast<std::int64_t>(call.address - array->start))),
        {{{}, message.where, "the access"}, origin_mark(*array)},
        "Only kernels can follow a device pointer. From the host, use cudaMemcpy or cudaMemset."}});
  return {};
}

}  // namespace warpbook::emulator
