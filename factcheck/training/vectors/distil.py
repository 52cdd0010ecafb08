"""Distils two sentence encoders into one vector for each stem."""

from collections import defaultdict
from collections.abc import Iterable

import torch
from rich.progress import track
from transformers import AutoModel, AutoTokenizer

from factcheck.language.tokens import stem

TEACHERS = ("sentence-transformers/all-mpnet-base-v2", "sentence-transformers/all-MiniLM-L6-v2")
COMPONENTS = 384
_BATCH = 256


def vocabulary() -> list[str]:
    """The whole words that BERT's or RoBERTa's tokenizer knows, roughly the commonest first."""
    bert = AutoTokenizer.from_pretrained(TEACHERS[1]).get_vocab()
    roberta = AutoTokenizer.from_pretrained("FacebookAI/roberta-base").get_vocab()
    words = sorted(bert, key=lambda word: bert[word])
    longer = sorted((piece for piece in roberta if piece.startswith("Ġ") and len(piece) > 5), key=lambda p: roberta[p])
    words += [piece[1:].lower() for piece in longer]
    return [word for word in dict.fromkeys(words) if word.isascii() and word.isalpha()]


def common_stems() -> set[str]:
    """Stems that are more often written in lower case than as a name. RoBERTa's ids go by frequency."""
    pieces = AutoTokenizer.from_pretrained("FacebookAI/roberta-base").get_vocab()
    words = sorted((piece[1:] for piece in pieces if piece.startswith("Ġ")), key=lambda word: -pieces[f"Ġ{word}"])
    commonest_form = {stem(word): word for word in words}
    return {key for key, word in commonest_form.items() if word.islower()}


@torch.no_grad()
def embed(teacher: str, words: list[str]) -> torch.Tensor:
    tokenizer = AutoTokenizer.from_pretrained(teacher)
    model = AutoModel.from_pretrained(teacher, dtype=torch.bfloat16)
    pooled = []
    for start in track(range(0, len(words), _BATCH), teacher):
        batch = tokenizer(words[start : start + _BATCH], padding=True, return_tensors="pt")
        pooled.append((model(**batch).last_hidden_state.float() * batch["attention_mask"].unsqueeze(-1)).sum(1))
    return torch.nn.functional.normalize(torch.cat(pooled))


def distilled(words: Iterable[str]) -> tuple[list[str], torch.Tensor]:
    """The stems after an empty one, and the principal components of the mean of each one's forms."""
    words = list(dict.fromkeys(words))
    embedded = torch.cat([embed(teacher, words) for teacher in TEACHERS], 1)
    forms = defaultdict(list)
    for index, word in enumerate(words):
        forms[stem(word)].append(index)
    means = torch.stack([embedded[indices].mean(0) for indices in forms.values()])
    means -= means.mean(0)
    axes = torch.linalg.eigh(means.T @ means).eigenvectors.flip(1)[:, :COMPONENTS]
    return ["", *forms], torch.cat([torch.zeros(1, COMPONENTS), torch.nn.functional.normalize(means @ axes)])
