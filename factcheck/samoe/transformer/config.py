"""The settings of the transformer family."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, PositiveInt

PAPER_BACKBONE = "FacebookAI/roberta-large"


@dataclass(frozen=True)
class TransformerConfig:
    backbone: str = PAPER_BACKBONE  # a name on the Hugging Face Hub, or a folder
    expert_layers: PositiveInt | None = None  # the upper layers, which each expert copies; by default half
    gate_layers: PositiveInt = 2  # of the manager, and of the supervisor
    max_tokens: Annotated[int, Field(ge=16)] = 512
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    lemmatize: bool = True  # as TabFact is written: lower case, lemmas, and digits for number words
    authors_template: bool = False  # `row 1 is : h is v ; h is v .`, and [UNK] for the caption's words
