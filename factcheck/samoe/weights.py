"""A model's weights: saving, loading, and carrying them over to other experts."""

import copy
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from factcheck.errors import FactcheckError
from factcheck.files import atomic_file
from factcheck.samoe.mixture import SaMoE


def write_tensors(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> None:
    with atomic_file(path) as draft:
        mode = draft.stat().st_mode  # safetensors would make the file private
        save_file({name: tensor.detach().contiguous() for name, tensor in tensors.items()}, draft, metadata)
        draft.chmod(mode)


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        return load_file(path)
    except FileNotFoundError:
        raise FactcheckError(f"{path}: no such file") from None
    except SafetensorError as error:
        raise FactcheckError(f"{path}: damaged weights: {error}") from None


def save_weights(model: nn.Module, path: Path) -> None:
    write_tensors(path, _state(model))


def load_weights(model: nn.Module, tensors: Mapping[str, Tensor], source: Path) -> None:
    """A model built on the meta device takes the tensors as they are; any other copies them."""
    wanted = _state(model)
    for name in sorted(wanted.keys() | tensors.keys()):
        if name not in tensors or name not in wanted or tensors[name].shape != wanted[name].shape:
            problem = "is missing" if name not in tensors else "does not fit"
            raise FactcheckError(f"{source}: these weights are not of this network: {name} {problem}")
    model.load_state_dict(tensors, strict=False, assign=any(tensor.is_meta for tensor in wanted.values()))


def recast(model: SaMoE, old: Sequence[str], new: Sequence[str]) -> None:
    """Give the model the experts named in `new`. One that `old` lacks starts as the general expert."""
    sources = [old.index(name) if name in old else len(old) - 1 for name in new]
    experts = [model.experts[source] for source in sources]
    model.experts = nn.ModuleList(
        copy.deepcopy(expert) if expert in experts[:place] else expert for place, expert in enumerate(experts)
    )
    for layer in map(_output_layer, (model.manager, model.supervisor)):
        layer.out_features = len(new)
        for name, parameter in list(layer.named_parameters()):
            setattr(layer, name, nn.Parameter(parameter.detach()[sources]))


def silence_supervisor(model: SaMoE) -> None:
    """Make e_S zero, so that the manager's weights stand until stage 2 has learned better ones."""
    with torch.no_grad():
        for parameter in _output_layer(model.supervisor).parameters():
            parameter.zero_()


def _output_layer(part: nn.Module) -> nn.Linear:
    return [module for module in part.modules() if isinstance(module, nn.Linear)][-1]


def _state(model: nn.Module) -> dict[str, Tensor]:
    """The state dict, less the second names of tied parameters."""
    aliases = dict(model.named_parameters(remove_duplicate=False)).keys() - dict(model.named_parameters()).keys()
    return {name: tensor for name, tensor in model.state_dict().items() if name not in aliases}
