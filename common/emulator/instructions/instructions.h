/// @file
/// The instruction set. Each family has a file, which both decodes it and carries it out.
#pragma once

#include <map>

#include "common/emulator/instructions/statement.h"

namespace warpbook::emulator {

using Decoders = std::map<std::string_view, void (*)(Statement&)>;

const Decoders& integer_instructions();
const Decoders& bit_instructions();
const Decoders& float_instructions();
const Decoders& comparison_instructions();
const Decoders& move_instructions();
const Decoders& memory_instructions();
const Decoders& atomic_instructions();
const Decoders& copy_instructions();
const Decoders& warp_instructions();
const Decoders& tensor_instructions();
const Decoders& warpgroup_instructions();
const Decoders& mbarrier_instructions();
const Decoders& cluster_instructions();
const Decoders& texture_instructions();
const Decoders& surface_instructions();
const Decoders& control_instructions();

/// Any instruction but `call` and `ret`, which only the expansion of a function can decode.
void decode(Statement& statement);

// These share their first words with other families, whose decoders hand them over.
void decode_bulk_copy(Statement& statement);
void decode_cluster_barrier(Statement& statement);
void decode_arrival_after_copies(Statement& statement);
void decode_async_store(Statement& statement);

void emit_word_store(Builder& builder, const Rows& address, RowId word);

/// Such as `%tid.x`. Throws ptx::Unsupported if there is none of that name.
Rows read_special_register(Builder& builder, std::string_view name);

/// A call of one of the functions that the driver supplies, such as `vprintf`. Throws
/// ptx::Unsupported for the others.
void call_builtin(Builder& builder, std::string_view name, const Rows& results,
                  const Rows& arguments);

/// The same for `malloc`, `free` and the runtime API. Returns false for any other name.
bool call_device_runtime(Builder& builder, std::string_view name, const Rows& results,
                         const Rows& arguments);

}  // namespace warpbook::emulator
