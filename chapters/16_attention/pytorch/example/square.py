from ctypes import CDLL, c_longlong, c_void_p
from pathlib import Path

import torch

library = CDLL(str(Path(__file__).resolve().with_name("square.so")))
library.launch_square.argtypes = [c_void_p, c_void_p, c_longlong, c_void_p]


@torch.library.custom_op("mine::square", mutates_args=())
def square(x: torch.Tensor) -> torch.Tensor:
    if not (x.is_cuda and x.dtype == torch.float32 and x.is_contiguous()):
        raise ValueError("x must be contiguous FP32, on a GPU.")
    out = torch.empty_like(x)
    with torch.cuda.device(x.device):
        stream = torch.cuda.current_stream().cuda_stream
        error = library.launch_square(x.data_ptr(), out.data_ptr(), x.numel(), stream)
    if error != 0:
        raise RuntimeError(f"the launch failed, with CUDA's error {error}.")
    return out


@square.register_fake
def fake_square(x: torch.Tensor) -> torch.Tensor:
    return torch.empty_like(x)


values = torch.randn(1000, device="cuda")
torch.library.opcheck(square, (values,))
torch.testing.assert_close(torch.compile(square, fullgraph=True)(values), values * values)
print("It matches.")
