"""A kernel gets only pointers and sizes, so all that it takes for granted is checked here."""

import torch
from torch import Tensor


def _check_alike(dtypes: tuple[torch.dtype, ...], tensors: dict[str, Tensor]) -> None:
    first_name, first = next(iter(tensors.items()))
    if first.dtype not in dtypes:
        raise TypeError(f"{first_name} must be {' or '.join(map(str, dtypes))}, not {first.dtype}.")
    if not first.is_cuda:
        raise ValueError(f"{first_name} must be on a CUDA device, not on {first.device}.")
    for name, tensor in tensors.items():
        if tensor.dtype != first.dtype:
            raise TypeError(f"{name} is {tensor.dtype}, but {first_name} is {first.dtype}.")
        if tensor.device != first.device:
            raise ValueError(f"{name} is on {tensor.device}, but {first_name} on {first.device}.")
        if tensor.layout != torch.strided or not tensor.is_contiguous():
            raise ValueError(f"{name} must be dense and contiguous. Try {name}.contiguous().")


def check_rows(x: Tensor, residual: Tensor | None = None, **weights: Tensor) -> None:
    """Each of the weights has a value for each column of x."""
    matrices = {"x": x} if residual is None else {"x": x, "residual": residual}
    _check_alike((torch.float32, torch.bfloat16), matrices | weights)
    if x.dim() == 0:
        raise ValueError("x must have at least one dimension.")
    if residual is not None and residual.shape != x.shape:
        raise ValueError(f"residual has the shape {list(residual.shape)}, but x {list(x.shape)}.")
    for name, weight in weights.items():
        if weight.shape != x.shape[-1:]:
            raise ValueError(f"{name} has the shape {list(weight.shape)}, not [{x.shape[-1]}].")


def check_attention(q: Tensor, k: Tensor, v: Tensor, scale: float | None) -> None:
    _check_alike((torch.bfloat16,), {"q": q, "k": k, "v": v})
    shapes = f"q is {list(q.shape)}, k {list(k.shape)} and v {list(v.shape)}"
    if q.dim() != 4 or k.dim() != 4:
        raise ValueError(f"each tensor must be batch x heads x length x width, but {shapes}.")
    if k.shape != v.shape or q.shape[0] != k.shape[0] or q.shape[3] != k.shape[3]:
        raise ValueError(f"k and v must be alike, with q's batch and width, but {shapes}.")
    if q.shape[3] not in (64, 128):
        raise ValueError(f"a head must be 64 or 128 wide, not {q.shape[3]}.")
    if k.shape[1] == 0 or q.shape[1] % k.shape[1] != 0:
        raise ValueError(f"q's heads must be a multiple of k's, but {shapes}.")
    if k.shape[2] == 0:
        raise ValueError("there must be at least one key.")
    if scale is not None and not 0 < scale < float("inf"):
        raise ValueError(f"scale must be above zero and finite, not {scale}.")


def check_aligned(**tensors: Tensor) -> None:
    for name, tensor in tensors.items():
        if tensor.data_ptr() % 16 != 0:
            raise ValueError(f"{name} must start on a multiple of 16 bytes. Try {name}.clone().")


def rows_and_cols(x: Tensor) -> tuple[int, int]:
    """Its last dimension is the columns. The kernels count blocks in an int."""
    cols: int = x.shape[-1]
    rows: int = x.shape[:-1].numel()
    if max(rows, cols) >= 2**27:
        raise ValueError(f"{rows} x {cols} is too large: each must be below 2^27.")
    return rows, cols
