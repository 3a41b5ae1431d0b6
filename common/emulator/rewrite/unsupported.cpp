#include "common/emulator/rewrite/unsupported.h"

#include <fmt/format.h>

#include <array>

#include "common/base/text.h"
#include "common/emulator/rewrite/passes.h"

namespace warpbook::emulator {
namespace {

struct Feature {
  std::string_view name;
  std::string_view prefixes;  ///< Of the headers or identifiers that belong to it.
};

constexpr std::array missing_libraries{
    Feature{"Thrust", "thrust/"},
    Feature{"CUB", "cub/"},
    Feature{"libcu++", "cuda/"},
    Feature{"CUTLASS", "cutlass/ cute/"},
    Feature{"cuRAND", "curand"},
    Feature{"cuFFT", "cufft"},
    Feature{"cuSPARSE", "cusparse"},
    Feature{"cuSOLVER", "cusolver"},
    Feature{"cuDNN", "cudnn"},
    Feature{"cuBLASLt", "cublasLt"},
    Feature{"NCCL", "nccl"},
    Feature{"NVRTC", "nvrtc"},
    Feature{"NVTX", "nvtx3/ nvToolsExt"},
    Feature{"complex numbers", "cuComplex"},
    Feature{"8-bit floats", "cuda_fp8"},
    Feature{"graphics interoperability", "cuda_gl_interop"},
    Feature{"the algorithms of cooperative groups", "cooperative_groups/"},
};

constexpr std::array missing_calls{
    Feature{"CUDA graphs", "cudaGraph cudaStreamBeginCapture cudaStreamEndCapture"},
    Feature{"textures and surfaces",
            "cudaTexture cudaCreateTexture cudaBindTexture cudaSurface cudaMallocArray cudaArray "
            "cudaResourceDesc cudaCreateChannelDesc tex1D tex2D tex3D surf1D surf2D surf3D"},
    Feature{"3-D allocations and copies", "cudaMalloc3D cudaMemcpy3D cudaPitchedPtr"},
    Feature{"several devices",
            "cudaMemcpyPeer cudaDeviceEnablePeer cudaDeviceCanAccessPeer cudaIpc"},
    Feature{"grid-wide synchronisation", "cudaLaunchCooperativeKernel"},
    Feature{"thread block clusters", "__cluster_dims__ this_cluster"},
    Feature{"launches without chevrons", "cudaLaunchKernel"},
    Feature{"registered host memory", "cudaHostRegister"},
    Feature{"the driver API", "cuInit cuCtx cuModule cuMemAlloc cuLaunchKernel cuDeviceGet"},
};

template <std::size_t Size>
std::optional<std::string_view> feature_of(std::string_view name,
                                           const std::array<Feature, Size>& features) {
  for (const Feature& feature : features) {
    for (const std::string& prefix : split(feature.prefixes, ' ')) {
      if (name.starts_with(prefix)) return feature.name;
    }
  }
  return std::nullopt;
}

std::string refusal(std::string_view feature, std::string_view used) {
  return fmt::format("{} {} ({})", unsupported_marker, feature, used);
}

void refuse(const Tokens& tokens, int index, std::string_view feature, Edits& edits) {
  edits.insert_before(
      index, fmt::format(R"(_Pragma("GCC error \"{}\"") )", refusal(feature, tokens[index].text)));
}

void refuse_header(const Tokens& tokens, int include, Edits& edits) {
  int end = include + 1;
  while (tokens[end].directive == tokens[include].directive) ++end;
  const std::string header = tokens.spelling({include + 1, end});
  if (!header.starts_with('<')) return;
  if (const auto library = feature_of(header.substr(1), missing_libraries)) {
    edits.replace({include, end}, "error " + refusal(*library, header));
  }
}

bool is_inline_ptx(const Tokens& tokens, int index) {
  if (!tokens.is_any(index, {"asm", "__asm__", "__asm"})) return false;
  const int open = tokens.is(index + 1, "(") ? index + 1 : index + 2;
  return tokens.is(open, "(") && !tokens.is(open + 1, R"("")");
}

/// What host code may do, but a kernel may not.
void refuse_in_kernel(const Tokens& tokens, int qualifier, Edits& edits) {
  int body = qualifier;
  while (tokens.beside(qualifier, body) && !tokens.is_any(body, {"{", ";"})) {
    body = tokens.skip(body);
  }
  for (int index = body; index < tokens.skip(body); ++index) {
    if ((tokens.is(index, "malloc") && tokens.is(index + 1, "(")) ||
        (tokens.is(index, "new") && !tokens.is(index + 1, "("))) {
      refuse(tokens, index, "allocation inside a kernel", edits);
    }
    if (tokens.spell(index, "<<<")) {
      refuse(tokens, tokens.skip(body) - 1, "dynamic parallelism: this kernel launches one", edits);
    }
  }
}

}  // namespace

void refuse_unsupported(const Tokens& tokens, Edits& edits) {
  for (int index = 0; index < tokens.size(); ++index) {
    if (!tokens.is_word(index)) continue;
    if (tokens[index].in_head) {
      if (tokens.is(index, "include") && tokens.is(index - 1, "#")) {
        refuse_header(tokens, index, edits);
      }
    } else if (tokens.is(index, "__global__")) {
      refuse_in_kernel(tokens, index, edits);
    } else if (is_inline_ptx(tokens, index)) {
      refuse(tokens, index, "inline PTX", edits);
    } else if (const auto feature = feature_of(tokens[index].text, missing_calls)) {
      refuse(tokens, index, *feature, edits);
    }
  }
}

}  // namespace warpbook::emulator
