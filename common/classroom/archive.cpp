#include "common/classroom/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <memory>
#include <set>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/classroom/names.h"

namespace warpbook {
namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

la_ssize_t checked(const Archive& handle, la_ssize_t result) {
  if (result >= ARCHIVE_WARN) return result;
  const char* const reason = archive_error_string(handle.get());
  throw UsageError("libarchive says: " + printable(reason == nullptr ? "it is damaged" : reason));
}

void visit_entries(const std::function<int(archive*)>& open, const EntryVisitor& visit) {
  const Utf8Locale locale;
  const Archive in(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_format_zip,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5})
    support(in.get());
  checked(in, open(in.get()));

  const auto read = [&](std::uint64_t most) {
    std::string bytes;
    std::array<char, 1 << 16> piece{};
    for (la_ssize_t count = 1; count > 0 && bytes.size() <= most;) {
      count = checked(in, archive_read_data(in.get(), piece.data(), piece.size()));
      if (count < 0) throw UsageError("it is damaged");
      bytes.append(piece.data(), count);
    }
    return bytes;
  };
  archive_entry* entry = nullptr;
  while (checked(in, archive_read_next_header(in.get(), &entry)) != ARCHIVE_EOF) {
    if (archive_entry_filetype(entry) == AE_IFDIR) continue;
    const char* const path = archive_entry_pathname(entry);
    visit({path == nullptr ? "(a name that cannot be read)" : path,
           static_cast<std::uint64_t>(archive_entry_size(entry)), archive_entry_mtime(entry),
           archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr,
           read});
  }
}

}  // namespace

void read_archive(const fs::path& file, const EntryVisitor& visit) {
  visit_entries([&](archive* in) { return archive_read_open_filename(in, file.c_str(), 1 << 16); },
                visit);
}

void read_archive_in(const std::string& bytes, const EntryVisitor& visit) {
  visit_entries(
      [&](archive* in) { return archive_read_open_memory(in, bytes.data(), bytes.size()); }, visit);
}

std::string zip_of(const fs::path& folder) {
  const Utf8Locale locale;
  const TemporaryFolder scratch;
  const Archive out(archive_write_new(), archive_write_free);
  checked(out, archive_write_set_format_zip(out.get()));
  checked(out, archive_write_open_filename(out.get(), (scratch / "zip").c_str()));
  for (const fs::path& file : std::set<fs::path>(fs::recursive_directory_iterator(folder), {})) {
    if (fs::is_directory(file)) continue;
    const std::string bytes = read_file(file);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), file.lexically_relative(folder).c_str());
    archive_entry_set_mode(entry.get(),
                           AE_IFREG | static_cast<int>(fs::status(file).permissions()));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    checked(out, archive_write_header(out.get(), entry.get()));
    checked(out, archive_write_data(out.get(), bytes.data(), bytes.size()));
  }
  checked(out, archive_write_close(out.get()));
  return read_file(scratch / "zip");
}

}  // namespace warpbook
