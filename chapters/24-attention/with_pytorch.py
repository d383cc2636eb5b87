"""Calls the chapter's kernels from PyTorch, and times them beside its flash attention.

usage: python3 with_pytorch.py LIBRARY

LIBRARY is attention.cu, built as a shared library. `./hello bench 24-attention` does
it all.
"""

import ctypes
import itertools
import json
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

HEAD_SIZE = 128
RUNGS = ("three kernels", "fused floats", "16 queries a warp", "32 queries a warp")
BEST = len(RUNGS) - 1
BASELINE = "PyTorch flash attention"
TOLERANCE = 1e-3  # times 1 + the size of the answer


# region: binding
class Attention:
    """Takes halves on the GPU, shaped (batch, heads, tokens, 128)."""

    def __init__(self, library: Path, rung: int = BEST) -> None:
        integer, pointer = ctypes.c_int, ctypes.c_void_p
        self.attend = ctypes.CDLL(str(library.resolve())).attend
        self.attend.argtypes = [integer, *[pointer] * 4, *[integer] * 3, pointer]
        self.attend.restype = ctypes.c_char_p
        self.rung = rung

    def __call__(self, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        batch, heads, queries, _ = q.shape
        keys = k.shape[2]
        for x, tokens in ((q, queries), (k, keys), (v, keys)):
            if x.shape != (batch, heads, tokens, HEAD_SIZE):
                raise ValueError(f"the shape {tuple(x.shape)} does not fit")
            if not (x.is_cuda and x.device == q.device and x.dtype == torch.half):
                raise ValueError("q, k and v must be halves, on one GPU")
            if not x.is_contiguous():
                raise ValueError("q, k and v must be contiguous")

        out = torch.empty_like(q)
        pointers = [x.data_ptr() for x in (q, k, v, out)]
        sizes = batch * heads, queries, keys
        with torch.cuda.device(q.device):
            stream = torch.cuda.current_stream().cuda_stream
            if error := self.attend(self.rung, *pointers, *sizes, stream):
                raise RuntimeError(error.decode())
        return out


# endregion: binding


def exact_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    """In doubles, and a head at a time so that the scores fit in memory."""
    out = torch.empty_like(q, dtype=torch.double)
    for head in range(q.shape[1]):
        scores = q[0, head].double() @ k[0, head].double().T / HEAD_SIZE**0.5
        out[0, head] = scores.softmax(dim=1) @ v[0, head].double()
    return out


def median_ms(work: Callable[[], Tensor], runs: int = 21) -> float:
    """Queues the runs back to back. The first is a warm-up."""
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(runs + 1)]
    for mark in marks:
        work()
        mark.record()
    marks[-1].synchronize()
    times = [start.elapsed_time(stop) for start, stop in itertools.pairwise(marks)]
    return float(statistics.median(times))


def report(name: str, ours: Attention, heads: int, queries: int, keys: int) -> None:
    """Checks both sides in full, times them, and prints a row."""
    q, k, v = (
        torch.randn(1, heads, tokens, HEAD_SIZE, dtype=torch.half, device="cuda") for tokens in (queries, keys, keys)
    )
    expected = exact_attention(q, k, v)

    def checked_ms(who: str, attention: Callable[..., Tensor]) -> float:
        got = attention(q, k, v).double()
        error = ((got - expected).abs() / (1 + expected.abs())).max().item()
        if not error <= TOLERANCE:  # so that a NaN fails
            sys.exit(f"{who} is out by {error} for {queries} queries and {keys} keys")
        return round(median_ms(partial(attention, q, k, v)), 6)

    # PyTorch reuses memory without clearing it. Ours goes first, on new inputs, so that
    # it cannot find the right answer already in its output.
    ms = checked_ms(name, ours)
    with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
        baseline_ms = checked_ms(BASELINE, scaled_dot_product_attention)
    row = {
        "name": name,
        "size": f"{heads} × {queries} × {keys}",
        "ms": ms,
        "baseline": BASELINE,
        "baseline_ms": baseline_ms,
        "flops": 4 * HEAD_SIZE * heads * queries * keys,
    }
    print(json.dumps(row), flush=True)


def require_baseline() -> None:
    """Ends the script unless flash attention runs here. No slower back end may stand in."""
    x = torch.zeros(1, 1, 1, HEAD_SIZE, dtype=torch.half, device="cuda")
    try:
        with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
            scaled_dot_product_attention(x, x, x)
    except RuntimeError as error:
        sys.exit(
            f"{BASELINE} does not run here: {error}\n"
            "It needs compute capability 8.0, and a PyTorch built with it, "
            "as those for Linux from pytorch.org are."
        )


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if not torch.cuda.is_available():
        sys.exit("This PyTorch sees no GPU. It has to be a build for CUDA.")
    require_baseline()
    torch.manual_seed(24)
    library = Path(sys.argv[1])
    report("short texts", Attention(library), 128, 1024, 1024)
    report("long texts", Attention(library), 16, 8192, 8192)
    report("odd lengths", Attention(library), 64, 1999, 5003)
    for rung, name in enumerate(RUNGS):
        report(name, Attention(library, rung), 32, 4096, 4096)


if __name__ == "__main__":
    main()
