"""Trigger pools: the reasoning types, and the words and patterns that suggest each."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from factcheck.errors import FactcheckError
from factcheck.files import check_version, read_text, read_yaml
from factcheck.samoe.schema import Keys, mistake, validated
from factcheck.tables.words import CARDINALS, MONTHS, SCALES

VERSION = 1
DEFAULT_POOL = "tabfact"
START = "^"
NUMBER = "[number]"
CLASSES: dict[str, Mapping[str, float]] = {"[month]": MONTHS, "[scale]": SCALES}
BASE, GENERAL_BASE = 0.1, 0.6

_PACKAGE = Path(__file__).parent.parent
SHIPPED = next(folder for folder in (_PACKAGE / "triggers", _PACKAGE.parent / "triggers") if folder.is_dir())

_TOKEN = r"\d+(?:[.,:/-]\d+)+|\w+(?:'\w+)?|[^\w\s]"
_PENN_TAG = re.compile(
    r"CC|CD|DT|EX|FW|IN|JJ[RS]?|LS|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT|WP\$?|WRB"
)

Pattern = tuple[str, ...]


def tokenize(text: str) -> list[str]:
    """Words in lower case. Numbers such as 3.5, 2-1 and 2024-03-01 stay whole."""
    return re.findall(_TOKEN, fold(text))


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def _text(value: Any) -> Any:
    if isinstance(value, list | tuple):
        raise ValueError("put a pattern that starts with [ in quotes")
    return str(value).lower() if isinstance(value, int | float) else value


def _weighted(triggers: Any) -> Any:
    if not isinstance(triggers, list):
        return triggers
    weights: dict[Any, Any] = {}
    for item in triggers:
        weights |= item if isinstance(item, dict) else {_text(item): None}
    return weights


Text = Annotated[str, BeforeValidator(_text)]
Score = Annotated[float, Field(allow_inf_nan=False)]


@dataclass(frozen=True)
class _WrittenType:
    triggers: Annotated[dict[Text, Score | None], BeforeValidator(_weighted)] = field(default_factory=dict)
    weight: Score = 1.5
    base: Score | None = None
    once: bool = False
    skip_table_words: bool = False
    ignore: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Tag:
    words: tuple[Text, ...] = ()
    match: str | None = None  # a regular expression, for words that no tag lists


@dataclass(frozen=True)
class _WrittenPool:
    version: int
    types: Annotated[dict[Text, _WrittenType | None], Field(min_length=1)]
    largest_number: int = 100
    tagger: Literal["lists", "perceptron"] = "lists"
    tags: dict[str, Tag] = field(default_factory=dict)
    forms: dict[Text, tuple[Text, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Trigger:
    text: str
    pattern: Pattern
    weight: float


@dataclass(frozen=True)
class ReasoningType:
    name: str
    base: float
    triggers: tuple[Trigger, ...]
    ignore: tuple[Pattern, ...]  # words that match one of these fire nothing
    once: bool  # only the heaviest trigger counts
    skip_table_words: bool


@dataclass(frozen=True, eq=False)
class Pool:
    types: tuple[ReasoningType, ...]  # the general type last
    tags: Mapping[str, Tag]
    forms: Mapping[str, str]  # a word -> the word that it also counts as
    largest_number: int
    tagger: str
    text: str  # as written

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(kind.name for kind in self.types)

    @cached_property
    def symbols(self) -> Callable[[str], frozenset[str]]:
        """From a word to everything in a pattern that matches it."""
        from nltk.tag import RegexpTagger, UnigramTagger

        shapes = RegexpTagger([(f"(?:{tag.match})$", name) for name, tag in self.tags.items() if tag.match])
        lexicon = {fold(word): name for name, tag in self.tags.items() for word in tag.words}
        tagger = UnigramTagger(model=lexicon, backoff=shapes)

        @lru_cache(100_000)
        def symbols(word: str) -> frozenset[str]:
            form, ((_, tag),) = self.forms.get(word, word), tagger.tag([word])
            found = {word, form, *(name for name, words in CLASSES.items() if word in words)}
            if tag and not (self.tagger == "perceptron" and _PENN_TAG.fullmatch(tag)):
                found.add(f"[{tag}]")
            if (
                re.fullmatch(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}", form)
                and int(form.replace(",", "")) <= self.largest_number
            ):
                found.add(NUMBER)
            return frozenset(found)

        return symbols


def pool_path(name: str | Path) -> Path:
    """The file of that name, or else the shipped pool of that name."""
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}
    if Path(name).is_file():
        return Path(name)
    if str(name) not in shipped:
        raise FactcheckError(f"{name}: no such file, and the shipped trigger pools are {', '.join(shipped)}")
    return shipped[str(name)]


def load_pool(name: str | Path = DEFAULT_POOL) -> Pool:
    """Read a pool. It has the default pool's tags and forms besides its own."""
    path, default_path = pool_path(name), SHIPPED / f"{DEFAULT_POOL}.yaml"
    written = _read(path)
    default = written if path == default_path else _read(default_path)
    tags = default.tags | written.tags
    for tag, rule in written.tags.items():
        try:
            re.compile(f"(?:{rule.match})")
        except re.error as error:
            raise mistake(path, ["tags", tag, "match"], f"not a regular expression: {error.msg}") from None

    choices = [NUMBER, *CLASSES, *(f"[{tag}]" for tag in tags)]

    def parse(text: str, keys: Keys) -> Pattern:
        pattern: list[str] = []
        for token in re.findall(r"\[[\w$]+\]|[^\[\]\s]+|\S", text):
            pattern += [token] if token.startswith("[") else tokenize(token)
        for place, element in enumerate(pattern):
            known = element in choices or (written.tagger == "perceptron" and _PENN_TAG.fullmatch(element[1:-1]))
            if element[0] in "[]" and not known:
                raise mistake(path, keys, f"{element} is none of {' '.join(choices)}; define other tags under `tags`")
            if element == START and place:
                raise mistake(path, keys, f"{START} can only begin a pattern")
        if not set(pattern) - {START}:
            raise mistake(path, keys, "a pattern is empty")
        return tuple(pattern)

    types = []
    for place, (kind, given) in enumerate(written.types.items(), 1):
        given, general = given or _WrittenType(), place == len(written.types)
        if general and given.triggers:
            raise mistake(path, ["types", kind], "the last type is the general one and has no triggers; add `other:`")
        if not general and not given.triggers:
            raise mistake(path, ["types", kind], "has no `triggers`, so it must come last, as the general type")
        triggers = tuple(
            Trigger(text, parse(text, ["types", kind, "triggers", text]), given.weight if weight is None else weight)
            for text, weight in given.triggers.items()
        )
        ignore = tuple(parse(text, ["types", kind, "ignore", index]) for index, text in enumerate(given.ignore))
        base = given.base if given.base is not None else GENERAL_BASE if general else BASE
        types.append(ReasoningType(kind, base, triggers, ignore, given.once, given.skip_table_words))
    forms = {word: str(number) for word, number in CARDINALS.items()}
    forms |= {fold(form): fold(word) for word, others in (default.forms | written.forms).items() for form in others}
    return Pool(tuple(types), tags, forms, written.largest_number, written.tagger, read_text(path))


def _read(path: Path) -> _WrittenPool:
    stored = read_yaml(path)
    if not isinstance(stored, dict):
        raise FactcheckError(f"{path}:1: a trigger pool is a mapping with `types`")
    stored = {"version": VERSION} | stored
    check_version(stored, VERSION, path)
    return validated(_WrittenPool, stored, path)
