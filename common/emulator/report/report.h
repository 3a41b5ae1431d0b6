/// @file
/// What the emulator found: plain data, for any program to show.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace warpbook {

inline constexpr int warp_lanes = 32;
inline constexpr int sector_bytes = 32;  ///< Global memory moves in aligned pieces of this size.
inline constexpr int shared_banks = 32;
inline constexpr int bank_bytes = 4;

/// A line of the user's source, and the part that it plays.
struct Location {
  std::string file;
  int line = 0;
  std::string note{};

  bool operator==(const Location&) const = default;
};

/// One thing that is wrong, however many threads did it.
struct Fault {
  std::string kind;  ///< A stable name, such as "race". `docs/emulator.md` lists them.
  std::string message;
  std::vector<Location> locations{};
  std::string advice{};
};

enum class Traffic : std::uint8_t { global_load, global_store, shared_load, shared_store };
inline constexpr std::array all_traffic{Traffic::global_load, Traffic::global_store,
                                        Traffic::shared_load, Traffic::shared_store};

constexpr bool is_shared(Traffic traffic) { return traffic >= Traffic::shared_load; }
constexpr bool is_store(Traffic traffic) {
  return traffic == Traffic::global_store || traffic == Traffic::shared_store;
}

/// "global_load" and so on: the names in JSON.
const char* name_of(Traffic traffic);

/// A request is one memory instruction run by one warp. Its cost is in sectors for global memory,
/// and in wavefronts for shared memory.
struct Counts {
  std::uint64_t requests = 0;
  std::uint64_t cost = 0;
  std::uint64_t least_cost = 0;  ///< What the same bytes would cost if ideally laid out.
  std::uint64_t bytes = 0;       ///< Global memory only: distinct bytes, summed over requests.

  Counts& operator+=(const Counts& other);

  [[nodiscard]] double cost_per_request() const;
  /// The share of the global bytes moved that were asked for.
  [[nodiscard]] double efficiency() const;
  /// Cost over least cost. For shared memory this is the conflict degree: 1 means none.
  [[nodiscard]] double excess() const;
  [[nodiscard]] std::uint64_t waste() const { return cost - least_cost; }
};

using Extent = std::array<unsigned, 3>;

/// The index that comes `rank`-th in CUDA's order: x fastest, then y, then z.
inline Extent index_in(const Extent& size, std::uint64_t rank) {
  return {static_cast<unsigned>(rank % size[0]), static_cast<unsigned>(rank / size[0] % size[1]),
          static_cast<unsigned>(rank / size[0] / size[1])};
}

/// One request as it happened.
struct Request {
  int width = 0;                                   ///< Bytes for each lane.
  std::uint32_t lanes = 0;                         ///< A bit for each lane that took part.
  std::array<std::int64_t, warp_lanes> offsets{};  ///< In bytes from the array's start.
  Extent block{};
  int warp = 0;
};

/// One kind of traffic between one source line and one array.
struct LineCounts {
  Location location;
  Traffic traffic = Traffic::global_load;
  std::string array;
  std::string operand;  ///< Its name in the problem's signature, if it is in one.
  Counts counts;
  Request worst;  ///< The request that wasted most.
};

/// Which thread loads, or which stores, each element of one array.
struct TouchMap {
  static constexpr std::uint64_t nobody = ~std::uint64_t{0};

  std::string array;
  bool is_store = false;
  std::size_t row_length = 0;  ///< 0 if nothing says that the array is a matrix.
  /// The lowest rank in the grid: the block's rank times the block's size, plus the thread's.
  std::vector<std::uint64_t> threads{};
};

struct Launch {
  std::string kernel;
  Location location;
  Extent grid{};
  Extent block{};
  std::uint64_t shared_bytes = 0;    ///< The dynamic part.
  std::uint64_t blocks_counted = 0;  ///< If below blocks(), counts are scaled up from a sample.
  std::vector<LineCounts> lines{};   ///< The most wasteful first.

  std::vector<TouchMap> maps{};    ///< Only if they were asked for.
  std::uint64_t idle_threads = 0;  ///< With maps: those that touched no global memory.

  [[nodiscard]] std::uint64_t blocks() const;
  [[nodiscard]] std::uint64_t block_threads() const {
    return std::uint64_t{block[0]} * block[1] * block[2];
  }
  [[nodiscard]] std::uint64_t threads() const { return blocks() * block_threads(); }
  [[nodiscard]] bool sampled() const { return blocks_counted > 0 && blocks_counted < blocks(); }
  [[nodiscard]] Counts total(Traffic traffic) const;
};

struct Report {
  std::vector<Launch> launches;
  std::vector<Fault> faults;
  std::vector<std::string> notes;   ///< What a reader must know to trust the rest.
  std::uint64_t library_calls = 0;  ///< Of cuBLAS, whose own accesses are not counted.

  [[nodiscard]] Counts total(Traffic traffic) const;

  /// The lines with this kind of traffic to one of a problem's operands.
  [[nodiscard]] std::vector<Location> lines_that(Traffic traffic, const std::string& operand) const;
};

}  // namespace warpbook
