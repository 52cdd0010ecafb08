"""Settings come in layers: a preset, then a config file, then the command's options."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from factcheck.errors import FactcheckError
from factcheck.files import read_yaml
from factcheck.samoe.folder import DEFAULT_MODEL, FAMILIES, read_config, read_pool
from factcheck.samoe.pool import DEFAULT_POOL, Pool, load_pool
from factcheck.training.config import Source, TrainConfig

Settings = dict[str, Any]

PRESETS = Path(__file__).parent / "presets"
_FAMILY_PRESETS = {"grounded": "grounded", "transformer": "paper"}


def preset_for(start: str | None) -> str:
    return _FAMILY_PRESETS[read_config(Path(start)).family if start else "grounded"]


def pool_of(config: TrainConfig) -> Pool:
    if config.start and not config.triggers:
        return read_pool(Path(config.start))
    return load_pool(config.triggers or DEFAULT_POOL)


def from_preset(name: str, start: str | None) -> Settings:
    """A preset's `fine_tuning` section applies when there is a model to start from, whose network is kept."""
    names = sorted(path.stem for path in PRESETS.glob("*.yaml"))
    if name not in names:
        raise FactcheckError(f"there is no preset {name!r}; choose from {', '.join(names)}")
    settings = {"preset": name} | read_yaml(PRESETS / f"{name}.yaml")
    fine_tuning = settings.pop("fine_tuning", {})
    if start and settings["family"] in FAMILIES:
        model = read_config(Path(start))
        if model.family != settings["family"]:
            raise FactcheckError(f"{start}: is a {model.family} model, which the preset {name} does not train")
        settings["network"] = model.network
    return overlay(settings, fine_tuning if start else {})


def from_file(path: Path) -> Settings:
    settings = read_yaml(path) or {}
    if not isinstance(settings, dict):
        raise FactcheckError(f"{path}: a config file is a mapping of settings, such as `seed: 1`")
    return anchored(settings, path.parent)


def from_assignment(text: str) -> Settings:
    """`stage1.epochs=4` as nested settings."""
    name, equals, written = text.partition("=")
    try:
        value = YAML(typ="safe", pure=True).load(written)
    except (YAMLError, ValueError):
        equals = ""
    if not equals:
        raise FactcheckError(f"--set takes NAME=VALUE, such as stage1.epochs=4, not {text!r}")
    for key in reversed(name.strip().split(".")):
        value = {key: value}
    return value


def anchored(settings: Settings, folder: Path) -> Settings:
    """Make paths absolute, so that the run can go on from any working folder."""

    def existing(name: Any) -> Any:  # what is not a path is a shipped pool or a name on a model hub
        path = folder / str(name)
        return str(path.resolve()) if name and path.exists() else name

    result = dict(settings)
    for key in settings.keys() & {"data", "val"}:
        sources = map(Source.parse, settings[key] if isinstance(settings[key], list) else filter(None, [settings[key]]))
        result[key] = [str(Source(_absolute(folder / path), weight)) for path, weight in sources]
    for key in settings.keys() & {"corpus", "start", "triggers"}:
        result[key] = existing(settings[key])
    if result.get("start") == "default":
        result["start"] = str(DEFAULT_MODEL)
    if isinstance(network := settings.get("network"), dict):
        result["network"] = network | {key: existing(network[key]) for key in network.keys() & {"backbone", "ranker"}}
    return result


def _absolute(path: Path) -> Path:
    """A linked file keeps its own folder, which its tables' paths are relative to."""
    return path.parent.resolve() / path.name


def overlay(base: Mapping[str, Any], layer: Mapping[str, Any]) -> Settings:
    result = dict(base)
    if "epochs" in layer:
        result.pop("steps", None)
    for key, value in layer.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = overlay(base[key], value) if nested else value
    return result


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for key in {**old, **new}:
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from (f"{key}.{inner}" for inner in differences(old[key], new[key]))
        elif old.get(key) != new.get(key):
            yield key
