"""A made-up corpus in SciFact's format, and tiny encoders that can learn it."""

import random

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

SYLLABLES = "ba", "do", "ki", "lu", "mo", "nu", "pa", "ro", "tu", "vo"
TOWNS = [(first + second).title() for first in SYLLABLES for second in SYLLABLES]
FILLER = [
    "{} has a market.",
    "{} has a school.",
    "{} lies on a river.",
    "{} has a church.",
    "{} is old.",
    "{} is small.",
]
WORDS = "has a market school lies on river church is old small the harbour of open closed lighthouse . :".split()  # noqa: SIM905
LABELS = {"open": "SUPPORT", "closed": "CONTRADICT"}


def make_encoder(folder, labels=None):
    """Random weights: a bare encoder, or with `labels` a classifier."""
    vocabulary = {word: place for place, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *WORDS])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=66,
        initializer_range=0.1,
        **({"id2label": dict(enumerate(labels))} if labels else {}),
    )
    torch.manual_seed(0)
    (transformers.BertForSequenceClassification if labels else transformers.BertModel)(config).save_pretrained(folder)
    return folder


def make_scifact():
    """Abstracts and claims. One sentence of an abstract says whether the harbour is open, unless there is none."""
    draw, corpus, claims = random.Random(0), [], []
    for number, town in enumerate(TOWNS):
        state, place = draw.choice(["open", "closed", None]), draw.randrange(12)
        abstract = [text.format(town) for text in draw.choices(FILLER, k=12)]
        if state:
            abstract[place] = f"The harbour is {state}."
        corpus.append({"doc_id": number, "title": town, "abstract": abstract})
        evidence = {str(number): [{"sentences": [place], "label": LABELS[state]}]} if state else {}
        claims.append({"id": number, "claim": f"{town} is open.", "evidence": evidence})
    return corpus, claims
