"""Pretrained models in memory: loaded once a process, and shared by the corrector and the scorers."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from edits.pretrained import model_folder, unavailable

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
# torch's CPU backend keeps a compiled kernel for each shape of batch. Ours rarely repeat, and the default 1,024 of
# them hold 400 MB.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
os.environ.setdefault("LRU_CACHE_CAPACITY", "64")


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@cache
def fast_dtype() -> torch.dtype:
    """bfloat16 where the hardware computes in it; emulated, it is slower than float32."""
    if device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


@cache
def load_tokenizer(name: str) -> Any:
    return _load(transformers.AutoTokenizer, name)


@cache
def load_model(name: str, kind: Any, dtype: torch.dtype) -> Any:
    """A frozen model; `kind` is an Auto class of transformers, such as `AutoModelForMaskedLM`."""
    # On sentences, plain attention is the quicker kind, above all when training on a CPU.
    return _load(kind, name, dtype=dtype, attn_implementation="eager").to(device()).eval().requires_grad_(False)


def _load(kind: Any, name: str, **options: Any) -> Any:
    try:
        return kind.from_pretrained(model_folder(name), **options)
    except (OSError, ValueError, SafetensorError) as error:
        raise unavailable(name, error) from error


def batches(lengths: Sequence[int], max_tokens: int = 1024) -> Iterator[list[int]]:
    """Indices in groups of similar length, so that little is spent on padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = (len(batch) + 1) * lengths[index]
        if batch and padded > max_tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def pad(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows], device=device())
