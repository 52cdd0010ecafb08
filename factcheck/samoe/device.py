"""Choosing where a network runs."""

import torch

from factcheck.errors import FactcheckError


def pick_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise FactcheckError("CUDA is not available on this machine; use --device cpu")
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    return torch.device(name)


def autocast_type(precision: str, device: torch.device) -> torch.dtype | None:
    """`auto` is full precision on a CPU, and on a GPU the 16-bit type that it is fast in."""
    if precision != "auto":
        return {"bf16": torch.bfloat16, "fp16": torch.float16}.get(precision)
    if device.type != "cuda":
        return None
    return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
