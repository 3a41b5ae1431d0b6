"""Times the operators beside PyTorch's own: python3 -m warpbook_torch.compare.

`16_attention --section pytorch` runs this, and shows and records its tables.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from warpbook_torch import attention
from warpbook_torch.references import (
    ROW_FUNCTIONS,
    attention_in_doubles,
    attention_inputs,
    error_of,
    row_inputs,
)

Row = Sequence[object]
FORMATS = {"FP32": torch.float32, "BF16": torch.bfloat16}
USUAL_ROWS = [(524288, 128), (65536, 1024), (16384, 4096), (2048, 50257), (512, 151936)]


def seconds(*works: Callable[[], object]) -> list[float]:
    """Medians of runs that take turns, each from a flushed L2, with no wait for Python in it."""
    ballast = torch.empty(128 << 20, dtype=torch.uint8, device="cuda")

    def once(work: Callable[[], object]) -> float:
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        ballast.zero_()
        torch.cuda._sleep(1_000_000)
        start.record()
        work()
        end.record()
        end.synchronize()
        return float(start.elapsed_time(end)) / 1e3

    rounds = [[once(work) for work in works] for _ in range(11)]
    return [statistics.median(times) for times in zip(*rounds[2:], strict=True)]


def verify(ours: Tensor, theirs: Tensor) -> None:
    error = error_of(ours, theirs)
    if not error < (1e-5 if ours.dtype == torch.float32 else 1e-2):
        raise SystemExit(f"error: a result of {list(ours.shape)} is off PyTorch's by {error:.1e}.")


def shares_of_copy(rows: int, cols: int, dtype: torch.dtype) -> Iterator[tuple[float, float]]:
    """Ours and PyTorch's, for each function."""
    inputs = row_inputs(rows, cols, dtype)
    for ours, theirs in ROW_FUNCTIONS.values():
        verify(ours(*inputs), theirs(*inputs))
        copy, own, other = seconds(
            inputs[0].clone, partial(ours, *inputs), partial(theirs, *inputs)
        )
        yield copy / own, copy / other


def row_table(shapes: list[tuple[int, int]], cell: str) -> Iterator[Row]:
    yield ["rows x cols", *(f"{name}, {of}" for of in FORMATS for name in ROW_FUNCTIONS)]
    for rows, cols in shapes:
        shares = [pair for dtype in FORMATS.values() for pair in shares_of_copy(rows, cols, dtype)]
        yield [f"{rows}x{cols}", *(cell.format(*pair) for pair in shares)]


def pytorchs(backend: SDPBackend, q: Tensor, k: Tensor, v: Tensor, is_causal: bool) -> Tensor:
    with sdpa_kernel(backend):
        return torch.nn.functional.scaled_dot_product_attention(
            q, k, v, is_causal=is_causal, enable_gqa=q.shape[1] != k.shape[1]
        )


def attention_table(cases: list[tuple[int, int, int, int, int, bool]]) -> Iterator[Row]:
    yield "batch,heads,group,length,width,causal,TFLOP/s,of cuDNN,of FlashAttention-2".split(",")
    shares = []
    for *sizes, is_causal in cases:
        batch, heads, group, length, width = sizes
        given = (*attention_inputs(batch, heads, group, length, length, width), is_causal)
        cudnn = partial(pytorchs, SDPBackend.CUDNN_ATTENTION, *given)
        flash = partial(pytorchs, SDPBackend.FLASH_ATTENTION, *given)
        verify(attention(*given), flash())
        own, *others = seconds(partial(attention, *given), cudnn, flash)
        shares.append([other / own for other in others])
        rate = (2 if is_causal else 4) * batch * heads * length**2 * width / own / 1e12
        yield [*sizes, "yes" if is_causal else "no", f"{rate:.0f}", *map(two_places, shares[-1])]
    means = map(statistics.geometric_mean, zip(*shares, strict=True))
    yield ["geometric mean", *[""] * 6, *map(two_places, means)]


def decoding_table() -> Iterator[Row]:
    yield "batch,heads,group,keys,width,cache in MB,ours,FlashAttention-2".split(",")
    cases = [(1, 32, 4, 131072, 128), (8, 32, 1, 8191, 128), (16, 64, 8, 16384, 64)]
    for batch, heads, group, keys, width in [*cases, (1, 8, 8, 1000003, 128)]:
        q, k, v = attention_inputs(batch, heads, group, 1, keys, width)
        flash = partial(pytorchs, SDPBackend.FLASH_ATTENTION, q, k, v, False)
        verify(attention(q, k, v), flash())
        copy, *times = seconds(k.clone, partial(attention, q, k, v), flash)
        shares = (two_places(copy / time) for time in times)
        yield [batch, heads, group, keys, width, round(2 * k.nbytes / 1e6), *shares]


def error_table() -> Iterator[Row]:
    yield ["function", "format", "ours", "PyTorch's"]
    for name, functions in ROW_FUNCTIONS.items():
        for of, dtype in FORMATS.items():
            inputs = row_inputs(64, 4099, dtype)
            exact = functions[1](*(x.double() for x in inputs))
            yield [name, of, *(f"{error_of(each(*inputs), exact):.1e}" for each in functions)]
    q, k, v = attention_inputs(2, 8, 1, 2049, 2049, 128)
    results = (attention(q, k, v, True), pytorchs(SDPBackend.FLASH_ATTENTION, q, k, v, True))
    exact = attention_in_doubles(q, k, v, True)
    yield ["attention", "BF16", *(f"{error_of(result, exact):.1e}" for result in results)]


def two_places(share: float) -> str:
    return f"{share:.2f}"


def drawn_rows(draw: random.Random) -> list[tuple[int, int]]:
    """2^26 elements each, in rows of 32 to 200,000. Half of the lengths are multiples of 8."""
    lengths = [int(32 * (200000 / 32) ** draw.random()) for _ in range(20)]
    lengths[::2] = [length // 8 * 8 for length in lengths[::2]]
    return [(-(-(2**26) // cols), cols) for cols in sorted(lengths)]


def drawn_attention(draw: random.Random) -> tuple[int, int, int, int, int, bool]:
    length = int(200 * 50 ** draw.random())
    group = draw.choice([1, 2, 4])
    batch = draw.randint(1, 16384 // length)
    heads = group * draw.randint(3, 12)
    return batch, heads, group, length, draw.choice([64, 128]), draw.random() < 0.5


def tables(seed: int) -> Iterator[tuple[str, str, Iterator[Row]]]:
    """Each one's name, caption and rows."""
    draw = random.Random(seed)
    version = f"PyTorch {torch.__version__}, cuDNN {torch.backends.cudnn.version()}."
    usual = [(16, 16, 1, 1024, 128), (4, 16, 1, 4096, 128), (1, 16, 1, 16384, 128)]
    usual.append((4, 32, 1, 4096, 64))
    yield (
        "rows",
        f"Each one's speed, as a share of a copy's. PyTorch's is in brackets. {version}",
        row_table(USUAL_ROWS, "{:.2f} ({:.2f})"),
    )
    yield (
        "drawn-rows",
        f"Each one's speed, as a share of a copy's, with seed {seed}.",
        row_table(drawn_rows(draw), "{:.2f}"),
    )
    yield (
        "attention",
        f"Causal rates count half the operations. {version}",
        attention_table([(*sizes, is_causal) for sizes in usual for is_causal in (False, True)]),
    )
    yield (
        "drawn-attention",
        f"With seed {seed}. {version}",
        attention_table([drawn_attention(draw) for _ in range(10)]),
    )
    yield (
        "caches",
        f"The rate at which one token reads its cache, as a share of a copy's bytes. {version}",
        decoding_table(),
    )
    yield "errors", f"The relative error against FP64, on normal inputs. {version}", error_table()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="for the drawn shapes")
    parser.add_argument("--out", type=argparse.FileType("w"), default=sys.stdout)
    options = parser.parse_args()
    if not torch.cuda.is_available():
        parser.error("PyTorch finds no GPU.")
    torch.manual_seed(options.seed)
    with options.out as out:
        for name, caption, rows in tables(options.seed):
            print(name, caption, sep="\n", file=out)
            for row in rows:
                print(*row, sep="\t", file=out)
            print(file=out, flush=True)


if __name__ == "__main__":
    main()
