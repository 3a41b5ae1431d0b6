"""Calls the functions of entry_points.cu."""

import ctypes
from pathlib import Path

import torch
from torch import Tensor

_LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("kernels.so")))


class _Context(ctypes.Structure):
    _fields_ = (
        ("stream", ctypes.c_void_p),
        ("is_hopper", ctypes.c_bool),
        ("is_bf16", ctypes.c_bool),
    )


def _in_c(argument: Tensor | int | float) -> object:
    if isinstance(argument, Tensor):
        return ctypes.c_void_p(argument.data_ptr())
    return ctypes.c_float(argument) if isinstance(argument, float) else ctypes.c_int(argument)


def launch(name: str, first: Tensor, *others: Tensor | int | float) -> None:
    """On the first tensor's device, and in PyTorch's current stream there."""
    if first.numel() == 0:
        return
    capability = torch.cuda.get_device_capability(first.device)
    if capability < (8, 0):
        raise RuntimeError(f"warpbook::{name} needs compute capability 8.0, not {capability}.")
    function = getattr(_LIBRARY, f"warpbook_{name}")
    function.restype = ctypes.c_char_p
    with torch.cuda.device(first.device):
        stream = torch.cuda.current_stream().cuda_stream
        context = _Context(stream, capability == (9, 0), first.dtype == torch.bfloat16)
        error = function(context, *map(_in_c, (first, *others)))
    if error is not None:
        raise RuntimeError(f"warpbook::{name}: {error.decode()}")
