#include "common/emulator/instructions/instructions.h"

namespace warpbook::emulator {

void decode(Statement& statement) {
  // Integers and floating-point numbers have instructions of the same names.
  const auto& floats = float_instructions();
  if (floats.contains(statement.opcode()) && statement.has_float_type()) {
    floats.at(statement.opcode())(statement);
    return statement.finish();
  }
  for (const auto family :
       {move_instructions, memory_instructions, integer_instructions, bit_instructions,
        comparison_instructions, control_instructions, warp_instructions, atomic_instructions,
        copy_instructions, tensor_instructions, texture_instructions, surface_instructions,
        warpgroup_instructions, mbarrier_instructions, cluster_instructions}) {
    const auto decoder = family().find(statement.opcode());
    if (decoder == family().end()) continue;
    decoder->second(statement);
    return statement.finish();
  }
  statement.refuse();
}

}  // namespace warpbook::emulator
