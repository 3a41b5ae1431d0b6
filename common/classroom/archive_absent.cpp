// Stands in for archive.cpp on a machine with no libarchive, where all else should still build.
#include "common/base/error.h"
#include "common/classroom/archive.h"

namespace warpbook {
namespace {

[[noreturn]] void refuse_archives() {
  throw UsageError(
      "this build has no libarchive. Run `common/cmake/setup.sh archives`, and build again");
}

}  // namespace

void read_archive(const fs::path& /*file*/, const EntryVisitor& /*visit*/) { refuse_archives(); }
void read_archive_in(const std::string& /*bytes*/, const EntryVisitor& /*visit*/) {
  refuse_archives();
}
std::string zip_of(const fs::path& /*folder*/) { refuse_archives(); }

}  // namespace warpbook
