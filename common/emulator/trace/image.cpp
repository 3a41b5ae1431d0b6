#include "common/emulator/trace/image.h"

#include <link.h>

#include <span>

namespace warpbook::emulator {

Image find_image() {
  const auto read_first_module = [](dl_phdr_info* module, std::size_t /*size*/, void* result) {
    Image& image = *static_cast<Image*>(result);
    image.load_offset = module->dlpi_addr;
    for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
      const AddressRange range{module->dlpi_addr + segment.p_vaddr, segment.p_memsz};
      if (segment.p_type == PT_TLS) {
        image.thread_locals = {address_of(module->dlpi_tls_data), segment.p_memsz};
      }
      if (segment.p_type != PT_LOAD) continue;
      if (image.whole.bytes == 0) image.whole.start = range.start;
      image.whole.bytes = range.start + range.bytes - image.whole.start;
      if ((segment.p_flags & PF_W) != 0) image.variables = range;
    }
    return 1;
  };
  Image image;
  dl_iterate_phdr(read_first_module, &image);
  return image;
}

}  // namespace warpbook::emulator
