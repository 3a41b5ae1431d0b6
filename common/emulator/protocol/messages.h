/// @file
/// What a program's runtime asks of the device, which may be in another process. The device trusts
/// none of it, so a message holds only plain numbers, and any bits at all are a valid one.
#pragma once

#include <driver_types.h>

#include <array>
#include <cstring>
#include <string>
#include <variant>
#include <vector>

#include "common/emulator/machine/addresses.h"
#include "common/emulator/protocol/blas.h"
#include "common/report/report.h"

namespace warpbook::emulator::protocol {

using Number = std::uint64_t;

/// Its data is a fat binary. The reply's value is the module's number.
struct LoadModule {};

/// The data of these two is a name. The reply has a variable's address and size, or a kernel's
/// number and, as data, a Parameter for each that it takes.
struct FindVariable {
  Number module;
};
struct FindKernel {
  Number module;
};
struct Parameter {
  Number offset;
  Number bytes;
};

/// The reply's data is a KernelFacts.
struct DescribeKernel {
  Number kernel;
};
struct KernelFacts {
  Number max_threads;
  Number static_shared_bytes;
  Number max_dynamic_bytes;
  Number local_bytes;
};

struct SetSharedLimit {
  Number kernel;
  Number dynamic_bytes;
};

/// Its data is the kernel's arguments. The reply's is what the kernel printed.
struct RunKernel {
  Number kernel;
  Extent grid;
  Extent block;
  Number shared_bytes;
  Number is_cooperative;
  std::array<Number, 3> cluster{};  ///< Zeros, if the launch names none.
  Number allows_large_clusters = 0;
};

/// The reply's value is the address.
struct Allocate {
  Number space;
  Number bytes;
  Number is_in_stream = 0;
  Number is_pitched = 0;
};
struct Release {
  Address address;
  Number is_pinned;
  Number is_in_stream = 0;
};
/// The reply's value is a cudaMemoryType, and its size is the device's number.
struct Locate {
  Address address;
};
struct MemoryInUse {};

struct Pitched {
  Address start;
  Number pitch;
};
/// Checks a copy, and makes it unless one side is the program's own memory. That takes Read or
/// Write.
struct Copy {
  Pitched to;
  Pitched from;
  Number width;
  Number height;
  Number kind;
  Number is_async = 0;
};
struct Read {
  Address address;
  Number bytes;
};
struct Write {
  Address address;
};
inline constexpr Number most_transfer_bytes = 1 << 20;

struct Fill {
  Pitched target;
  Number width;
  Number height;
  Number byte;
  Number is_async = 0;
};

struct OpenStream {
  Number device;
  Number is_blocking;
};
/// The reply's value is the time, in nanoseconds.
struct RecordEvent {
  Number event;
};
struct AwaitEvent {  ///< The stream waits, and not the host.
  Number event;
};
struct Synchronize {
  enum Target : Number { device, stream, event };

  Number target = device;
  Number event_number = 0;
};
struct SetPeerAccess {
  Number peer;
  Number is_allowed;
};
struct Reset {};

/// The reply's data is a ClosedPages for each run of managed or pinned pages that host code should
/// not touch yet.
struct ListClosedPages {};
struct ClosedPages {
  Address start;
  Number bytes;
  Number may_be_read;

  bool operator==(const ClosedPages&) const = default;
};

// What only the program's side can see.
struct HostTouch {
  Address address;
  Number writes;
};
struct TimeRead {
  Number end_event;
};
struct ClockRead {
  Number earlier_readings;
};
struct Returned {};    ///< The function under check has, and its outputs must be complete.
struct CallFailed {};  ///< Its data names the error.
struct ErrorRead {};
struct HostRegistered {};
struct BadCapture {};  ///< Its data names what cannot be captured.
struct BadSymbol {};
struct UnsupportedCall {};  ///< Its data names the feature.
struct HostCrash {
  Number signal;
  Address address;
};

/// For the judge, and not the device: the function that it is checking has returned, and is ready
/// to be called again. Its data is what went wrong, if anything. The reply's is the next arguments.
struct NextCall {
  Number has_died;  ///< Whether a kernel has died on a real GPU.
};

using Body =
    std::variant<LoadModule, FindVariable, FindKernel, DescribeKernel, SetSharedLimit, RunKernel,
                 Allocate, Release, Locate, MemoryInUse, Copy, Read, Write, Fill, Blas, OpenStream,
                 RecordEvent, AwaitEvent, Synchronize, SetPeerAccess, ListClosedPages, HostTouch,
                 ClockRead, CallFailed, ErrorRead, HostRegistered, BadCapture, Reset, TimeRead,
                 BadSymbol, UnsupportedCall, HostCrash, Returned, NextCall>;

struct Message {
  Body body;
  std::string_view data{};
  std::vector<std::uint64_t> where{};  ///< The call's backtrace, if a fault might blame it.
  Number stream = 0;                   ///< Each device's default stream has the device's number.
};

struct Reply {
  cudaError_t error = cudaSuccess;
  Number value = 0;
  Number size = 0;
  std::string data{};
  cudaError_t sticky_error = cudaSuccess;  ///< What a kernel has died of. Only a reset clears it.
  Number pages_version = 0;                ///< Changes whenever the closed pages may have.
};

/// Plain values as a message's data, and back.
template <class T>
std::string pack(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T>
std::vector<T> unpack(std::string_view data) {
  std::vector<T> values(data.size() / sizeof(T));
  data.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

/// Whether the device, and not the program, holds the memory at this address.
constexpr bool is_on_device(Address address) {
  return device_region.contains(address) || constant_region.contains(address) ||
         host_region.contains(address);
}

}  // namespace warpbook::emulator::protocol
