#include "chapters/12_stencil/npp/with_npp.h"
#include "common/base/error.h"

bool has_npp() { return false; }

warpbook::Call set_up_npp(const warpbook::Arguments& /*given*/) {
  throw warpbook::Error("this build has no NPP.");
}
