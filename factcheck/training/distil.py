"""Distil two sentence encoders into the static word vectors that linking uses.

Run as `python -m factcheck.training.distil`.
"""

from collections import defaultdict

import numpy as np
import torch
from rich.progress import track
from safetensors.numpy import save_file
from transformers import AutoModel, AutoTokenizer

from factcheck.language.tokens import stem
from factcheck.language.vectors import VECTORS_FILE, WIDTH

TEACHERS = ("sentence-transformers/all-mpnet-base-v2", "sentence-transformers/all-MiniLM-L6-v2")
BATCH = 256


def vocabulary() -> list[str]:
    """The whole words that BERT's or RoBERTa's tokenizer knows."""
    bert = AutoTokenizer.from_pretrained(TEACHERS[1]).get_vocab()
    roberta = AutoTokenizer.from_pretrained("FacebookAI/roberta-base").get_vocab()
    words = {*bert, *(piece[1:].lower() for piece in roberta if piece.startswith("Ġ") and len(piece) > 5)}
    return sorted((word for word in words if word.isascii() and word.isalpha()), key=lambda w: (w not in bert, w))


def common_stems() -> set[str]:
    """Stems that are more often written in lower case than as a name. RoBERTa's ids go by frequency."""
    pieces = AutoTokenizer.from_pretrained("FacebookAI/roberta-base").get_vocab()
    words = sorted((piece[1:] for piece in pieces if piece.startswith("Ġ")), key=lambda word: -pieces[f"Ġ{word}"])
    commonest_form = {stem(word): word for word in words}
    return {key for key, word in commonest_form.items() if word.islower()}


@torch.inference_mode()
def embed(teacher: str, words: list[str]) -> torch.Tensor:
    tokenizer = AutoTokenizer.from_pretrained(teacher)
    model = AutoModel.from_pretrained(teacher, dtype=torch.bfloat16)
    pooled = []
    for start in track(range(0, len(words), BATCH), teacher):
        batch = tokenizer(words[start : start + BATCH], padding=True, return_tensors="pt")
        pooled.append((model(**batch).last_hidden_state.float() * batch["attention_mask"].unsqueeze(-1)).sum(1))
    return torch.nn.functional.normalize(torch.cat(pooled))


def main() -> None:
    words = vocabulary()
    embedded = torch.cat([embed(teacher, words) for teacher in TEACHERS], 1)
    forms = defaultdict(list)
    for index, word in enumerate(words):
        forms[stem(word)].append(index)
    means = torch.stack([embedded[indices].mean(0) for indices in forms.values()])
    means -= means.mean(0)
    axes = torch.linalg.eigh(means.T @ means).eigenvectors.flip(1)[:, :WIDTH]
    reduced = (means @ axes).numpy()
    quantised = np.round(reduced / np.abs(reduced).max(1, keepdims=True) * 127)
    tensors = {
        "stems": np.frombuffer("\n".join(["", *forms]).encode(), np.uint8),
        "common": np.isin(["", *forms], list(common_stems())),
        "vectors": np.vstack([np.zeros(WIDTH), quantised]).astype(np.int8),
        "scales": np.append(0, 1 / np.linalg.norm(quantised, axis=1)).astype(np.float32),
    }
    save_file(tensors, VECTORS_FILE)


if __name__ == "__main__":
    main()
