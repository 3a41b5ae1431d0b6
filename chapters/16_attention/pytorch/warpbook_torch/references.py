"""PyTorch's own forms of the operators, and how far a result is from another."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

import warpbook_torch

RowFunction = Callable[[Tensor, Tensor, Tensor], Tensor]

# Ours and then PyTorch's. Each takes x, a weight and a bias.
ROW_FUNCTIONS: dict[str, tuple[RowFunction, RowFunction]] = {
    "softmax": (lambda x, w, b: warpbook_torch.softmax(x), lambda x, w, b: x.softmax(-1)),
    "layer norm": (
        lambda x, w, b: warpbook_torch.layer_norm(x, w, b),
        lambda x, w, b: functional.layer_norm(x, w.shape, w, b),
    ),
    "RMS norm": (
        lambda x, w, b: warpbook_torch.rms_norm(x, w),
        lambda x, w, b: functional.rms_norm(x, w.shape, w, 1e-5),
    ),
}


def row_inputs(rows: int, cols: int, dtype: torch.dtype) -> list[Tensor]:
    return [torch.randn(size, device="cuda", dtype=dtype) for size in ((rows, cols), cols, cols)]


def attention_inputs(
    batch: int, heads: int, group: int, queries: int, keys: int, width: int
) -> list[Tensor]:
    of_keys = (batch, heads // group, keys, width)
    shapes = ((batch, heads, queries, width), of_keys, of_keys)
    return [torch.randn(shape, device="cuda", dtype=torch.bfloat16) for shape in shapes]


def attention_in_doubles(q: Tensor, k: Tensor, v: Tensor, is_causal: bool) -> Tensor:
    k, v = (x.double().repeat_interleave(q.shape[1] // x.shape[1], 1) for x in (k, v))
    scores = q.double() @ k.mT / q.shape[3] ** 0.5
    if is_causal:
        seen = scores.new_ones(scores.shape[2:], dtype=torch.bool).tril(k.shape[2] - q.shape[2])
        scores.masked_fill_(~seen, -torch.inf)
    return scores.softmax(-1).nan_to_num() @ v


def error_of(result: Tensor, expected: Tensor) -> float:
    """The norm of the errors, over that of the expected values."""
    return float((result.double() - expected.double()).norm() / expected.double().norm())
