"""Each operator, and beside it the fake that tells torch.compile what it would return."""

import torch
from torch import Tensor

from warpbook_torch.checks import check_aligned, check_attention, check_rows, rows_and_cols
from warpbook_torch.library import launch


def _like(x: Tensor) -> Tensor:
    return x.new_empty(x.shape)


@torch.library.custom_op("warpbook::softmax", mutates_args=())
def softmax(x: Tensor) -> Tensor:
    """Over the last dimension. A row that is all minus infinity gives zeros, not NaN."""
    out = _softmax_output(x)
    launch("softmax", x, out, *rows_and_cols(x))
    return out


@softmax.register_fake
def _softmax_output(x: Tensor) -> Tensor:
    check_rows(x)
    return _like(x)


@torch.library.custom_op("warpbook::layer_norm", mutates_args=())
def layer_norm(x: Tensor, weight: Tensor, bias: Tensor, eps: float = 1e-5) -> Tensor:
    """Over the last dimension."""
    out = _layer_norm_output(x, weight, bias)
    launch("layer_norm", x, weight, bias, out, float(eps), *rows_and_cols(x))
    return out


@layer_norm.register_fake
def _layer_norm_output(x: Tensor, weight: Tensor, bias: Tensor, eps: float = 1e-5) -> Tensor:
    check_rows(x, weight=weight, bias=bias)
    return _like(x)


@torch.library.custom_op("warpbook::rms_norm", mutates_args=())
def rms_norm(x: Tensor, weight: Tensor, eps: float = 1e-5) -> Tensor:
    """Over the last dimension."""
    out = _rms_norm_output(x, weight)
    launch("rms_norm", x, weight, out, float(eps), *rows_and_cols(x))
    return out


@rms_norm.register_fake
def _rms_norm_output(x: Tensor, weight: Tensor, eps: float = 1e-5) -> Tensor:
    check_rows(x, weight=weight)
    return _like(x)


@torch.library.custom_op("warpbook::add_rms_norm", mutates_args=())
def add_rms_norm(
    x: Tensor, residual: Tensor, weight: Tensor, eps: float = 1e-5
) -> tuple[Tensor, Tensor]:
    """Gives x + residual, and then its RMS norm."""
    total, out = _add_rms_norm_outputs(x, residual, weight)
    launch("add_rms_norm", x, residual, weight, total, out, float(eps), *rows_and_cols(x))
    return total, out


@add_rms_norm.register_fake
def _add_rms_norm_outputs(
    x: Tensor, residual: Tensor, weight: Tensor, eps: float = 1e-5
) -> tuple[Tensor, Tensor]:
    check_rows(x, residual, weight=weight)
    return _like(x), _like(x)


@torch.library.custom_op("warpbook::attention", mutates_args=())
def attention(
    q: Tensor, k: Tensor, v: Tensor, is_causal: bool = False, scale: float | None = None
) -> Tensor:
    """Each is batch x heads x length x width, in BF16. k and v may have fewer heads than q.

    With is_causal, the last query stands at the last key, as decoding needs. PyTorch's is_causal
    puts the first at the first. The two agree when the lengths do.
    """
    out = _attention_output(q, k, v, is_causal, scale)
    check_aligned(q=q, k=k, v=v)
    rows_and_cols(q)
    batch, heads, queries, width = q.shape
    sizes = (batch * heads, heads // k.shape[1], queries, k.shape[2], width)
    launch("attention", q, k, v, out, *sizes, is_causal, float(scale or width**-0.5))
    return out


@attention.register_fake
def _attention_output(
    q: Tensor, k: Tensor, v: Tensor, is_causal: bool = False, scale: float | None = None
) -> Tensor:
    check_attention(q, k, v, scale)
    return _like(q)
