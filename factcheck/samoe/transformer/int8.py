"""Inference on a CPU with the encoder layers' matrix products in 8 bits."""

import torch
from torch import Tensor, nn

from factcheck.samoe.mixture import Head


class Int8Linear(nn.Module):
    """Each row of the weights, and each token as it arrives, has a scale of its own."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scales = _quantized(linear.weight.detach())
        self._weight, self._scales, self._bias = weight.T, scales.T, linear.bias.detach().clone()

    def forward(self, hidden: Tensor) -> Tensor:
        tokens, scales = _quantized(hidden.flatten(0, -2))
        product = torch._int_mm(tokens, self._weight).float().mul_(scales)
        return torch.addcmul(self._bias, product, self._scales, out=product).unflatten(0, hidden.shape[:-1])


def quantize(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        elif not isinstance(child, Head):
            quantize(child)


def _quantized(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_min(1e-12) / 127
    return (rows / scales).round_().to(torch.int8), scales
