"""Tiny, randomly initialised encoders, data that they can learn, and commands run without a new process."""

import json
import random

import torch
import transformers
import typer
from safetensors.torch import load_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from factcheck.cli.app import build_app

WORDS = "row is be team goal goals score not never the most only more than ash birch cedar elm : ; . [ UNK ]".split()  # noqa: SIM905
TEAMS = ("ash", "birch", "cedar", "elm")


def make_backbone(folder, kind="roberta", layers=4):
    vocabulary = {word: place for place, word in enumerate(["<s>", "<pad>", "</s>", "<unk>", *WORDS, *"0123456789"])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.add_special_tokens(["<s>", "</s>"])
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    architecture = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(vocabulary),
        hidden_size=16,
        intermediate_size=32,
        num_hidden_layers=layers,
        num_attention_heads=2,
        max_position_embeddings=66,
        initializer_range=0.2,
        pad_token_id=1,
        type_vocab_size=2 if kind == "bert" else 1,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(architecture).save_pretrained(folder)
    return folder


def make_records(count, seed=0):
    """A team's true score, stated or denied."""
    draw = random.Random(seed)
    for _ in range(count):
        rows = [[team, draw.randrange(10)] for team in draw.sample(TEAMS, draw.randint(1, 3))]
        (team, goals), denied = draw.choice(rows), draw.random() < 0.5
        yield {
            "table": {"header": ["team", "goals"], "rows": rows},
            "statement": f"{team} {'never ' * denied}scored {goals} goals",
            "label": "refuted" if denied else "entailed",
        }


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def call(*arguments):
    """Bad input arrives as a FactcheckError."""
    command = typer.main.get_command(build_app(arguments[:1]))
    command.main([str(argument) for argument in arguments], "factcheck", standalone_mode=False)


def weights(folder):
    return load_file(folder / "model.safetensors")


def changed_parts(before, after):
    return {name.split(".")[0] for name in before if not torch.equal(before[name], after[name])}
