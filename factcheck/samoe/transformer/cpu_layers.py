"""Faster forms of the encoder layers' matrix products, for inference on a CPU."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from factcheck.samoe.mixture import Head


class OneDnnLinear(nn.Module):
    """The same product in fp32 through oneDNN, which on AMD's processors is twice as fast as torch's default."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._linear = linear

    def forward(self, hidden: Tensor) -> Tensor:
        return self._linear(hidden.to_mkldnn()).to_dense()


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


def replace_linears(module: nn.Module, form: Callable[[nn.Linear], nn.Module]) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, form(child))
        elif not isinstance(child, Head):
            replace_linears(child, form)


def _quantized(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_min(1e-12) / 127
    return (rows / scales).round_().to(torch.int8), scales
