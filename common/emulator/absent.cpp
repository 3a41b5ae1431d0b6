// A GPU build links this in the emulator's place, so that one harness serves both.
#include "common/emulator/emulator.h"

namespace warpbook::emulator {

bool is_present() { return false; }
void configure(const Options& /*options*/) {}
Report take_report() { return {}; }
void on_crash(const std::function<void()>& /*handler*/) {}
void describe_buffer(const BufferUse& /*use*/) {}

}  // namespace warpbook::emulator
