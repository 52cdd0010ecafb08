"""Finding a pretrained model: in a folder, in the local cache, or once on the Hugging Face Hub."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from factcheck.errors import FactcheckError
from factcheck.terminal import printable

DEFAULT_RANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
DEFAULT_JUDGE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"

_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]  # no pickles, and no code
_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def model_folder(name: str | Path) -> Path:
    """A cached model is used as it is, without asking the Hub whether it has changed."""
    path = Path(name)
    if path.is_dir():
        return path
    if isinstance(name, Path) or not _NAME.fullmatch(name) or path.parent.is_dir():
        raise FactcheckError(f"{name}: no such model folder; a name on the Hugging Face Hub has the form owner/model")
    return _fetched(name)


def _fetched(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import RepositoryNotFoundError

    with suppress(OSError):
        cached = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
        if all(any(cached.glob(pattern)) for pattern in ("config.json", "tokenizer*", "*.safetensors")):
            return cached
    print(f"Fetching {printable(name)} from the Hugging Face Hub, once.", file=sys.stderr)
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except RepositoryNotFoundError:
        raise FactcheckError(f"{name}: no such model folder, and no such model on the Hugging Face Hub") from None
    except Exception as error:  # the Hub's client lets its HTTP library's errors through
        raise FactcheckError(
            f"{name}: not on this machine, and it could not be fetched ({type(error).__name__}); run once with a "
            f"connection, or run `hf download {name} --local-dir DIR` elsewhere and give DIR as --model or --ranker"
        ) from None
