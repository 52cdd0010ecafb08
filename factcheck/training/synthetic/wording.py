"""Templates, headers and numbers as people write them."""

import math
import re
from collections.abc import Mapping
from importlib.resources import files
from random import Random

import yaml

from factcheck.language.tokens import spaced

WORDS = yaml.safe_load(files(__package__).joinpath("wordings.yaml").read_text("utf-8"))
LISTS = {name: set(line.split()) for name, line in WORDS["lists"].items()}
_SLOT = re.compile(r"\{(\w+)\}")


def template(options: list[str], up: bool, rng: Random) -> str:
    """One of the wordings with its synonyms and its direction settled, and the table's slots still open."""
    text = _SLOT.sub(lambda slot: WORDS["synonyms"].get(slot[1], slot[0]), rng.choice(options))
    text = re.sub(r"<(.*?)>", lambda group: rng.choice(group[1].split("|")), text)
    return re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if up else r"\2", text)


def filled(text: str, slots: Mapping[str, str]) -> str:
    text = re.sub(r"\b([a-z]+) \1\b", r"\1", " ".join(text.format_map(slots).split()))  # "total total"
    return re.sub(r"\bin (?=\d\d? [A-Z])", "on ", text)  # "in 9 July"


def plain_words(header: str) -> list[str]:
    words = re.findall(r"\d{4}/\d\d|[^\W_]+|#", re.sub(r"[(\[].*", "", spaced(header)).lower())
    words = " ".join(WORDS["abbreviations"].get(word, word) for word in words).split()
    return words[:-1] if len(words) > 1 and words[-1] in LISTS["units"] else words


def plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search("(ss|us|x|ch|sh)$", noun) else "" if noun.endswith("s") else "s")


def mistyped(word: str, rng: Random) -> str:
    at = rng.randrange(2, len(word) - 2)
    return word[:at] + rng.choice(["", word[at] * 2]) + word[at + 1 :]


def last_digit(value: float, digits: int) -> float:
    """The size of the last of a value's first few digits."""
    return 10.0 ** (math.floor(math.log10(abs(value) or 1)) - digits + 1)


def figure(value: float, step: float, scaled: bool) -> tuple[str, float]:
    """A multiple of `step` in writing, and the size of its last written digit."""
    sizes = WORDS["scales"].items() if scaled else ()
    word, size = next(((word, size) for word, size in sizes if abs(value) >= size), ("", 1))
    decimals = max(0, round(-math.log10(step / size)))
    return f"{value / size + 0:,.{decimals}f} {word}".strip(), size / 10**decimals
