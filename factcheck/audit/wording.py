"""What a sentence in running text says when it must stand alone."""

import json
import re
from pathlib import Path

_WORDS = json.loads((Path(__file__).parent / "words.json").read_text(encoding="utf-8"))


def _pattern(template: str) -> re.Pattern[str]:
    """A name in angle brackets stands for any word of that list."""
    return re.compile(re.sub(r"(?<!P)<(\w+)>", lambda name: f"(?:{_WORDS[name[1]]})", template))


_OPINION = _pattern(r"\b(?:<opinion>|<opinion_in_lower_case>)\b|^(?i:<opinion>)\b")
_OPENING = _pattern(r"(?i)^(?:<asides>, |(?:but|and|yet|so|meanwhile) )+")
_ASIDE = _pattern(r", <asides>(?:,|(?=[.!]?$))| also(?= )")
_COMMENT = _pattern(r"(?:, <comments>| thanks to| because| despite)\b|[;:] | ?— ?| [–-]{1,2} (?=[a-z])")
_PRONOUN = _pattern(
    r"(?i:\b(?:<pronouns>\b(?! ?<empty_it>\b)|(?P<owner><possessives>)\b))"
    r"|^(?:The|That|This) (?:same )?<kinds>(?=['’]s| <subject_verbs>\b)"
)
_THAT_PERIOD = _pattern(r"(?i)\b(?:(?:in|over|during|for) )?(?:that(?: same)?|those|the same) <periods>\b(?! as\b)")
_YEAR_AFTER = _pattern(r"(?i)\b(?:a year later|(?:in )?the (?:following|next) year)\b")
_YEAR_BEFORE = _pattern(r"(?i)\b(?:a year earlier|(?:in )?the (?:previous year|year before))\b")
_ALL_TIME = _pattern(r"(?i)\b(?:<all_time>|(?:every|each|any) (?:single )?<periods>)\b")
_RELATIVE_PERIOD = _pattern(
    r"(?i)\b(?:(?:last|this|next|the (?:following|previous|prior)) <periods>\b(?! of\b)"
    r"|<periods> (?:later|earlier|before)\b(?! \w)|since then)"
)


def checkable_parts(sentence: str) -> list[str]:
    """The sentence, and then what comes before any closing comment; less questions, guesses, forecasts and wishes."""
    if sentence.rstrip("\"'”’)").endswith("?"):
        return []
    parts = [sentence]
    if (comment := _COMMENT.search(sentence)) and len(sentence[: comment.start()].split()) >= 3:
        parts.append(f"{sentence[: comment.start()]}.")
    return [part for part in parts if not _OPINION.search(part)]


def without_asides(sentence: str) -> str:
    """The sentence less the words that only tie it to its neighbours, such as "however"."""
    text = _ASIDE.sub("", _OPENING.sub("", sentence))
    return text if text == sentence else text[:1].upper() + text[1:]


def find_pronoun(sentence: str) -> re.Match[str] | None:
    """The first word that stands for something named earlier: "it", "her", or an opening such as "The company"."""
    return next((match for match in _PRONOUN.finditer(sentence) if not match[0].isupper()), None)


def with_subject(pronoun: re.Match[str], subject: str) -> str:
    named = f"{subject}'s" if pronoun["owner"] else subject
    return pronoun.string[: pronoun.start()] + named + pronoun.string[pronoun.end() :]


def with_period(sentence: str, period: str) -> str:
    """Put the period in the place of "that year", and the year after it in the place of "a year later"."""
    text = _THAT_PERIOD.sub(lambda _: period, sentence)
    if year := re.fullmatch(r"(?:in|during) (\d{4})", period):
        text = _YEAR_BEFORE.sub(f"in {int(year[1]) - 1}", _YEAR_AFTER.sub(f"in {int(year[1]) + 1}", text))
    return text if text == sentence else text[0].upper() + text[1:]


def within(scope: str, sentence: str) -> str:
    """The scope goes first: "A sold most in May" may also mean that May was A's best month."""
    return f"{scope[0].upper()}{scope[1:]}, {re.sub('^The ', 'the ', sentence)}"


def spans_all_time(sentence: str) -> bool:
    return bool(_ALL_TIME.search(sentence))


def leans_on_a_period(sentence: str) -> bool:
    """Whether the sentence speaks of "that year" or "last month" without naming it."""
    return bool(_THAT_PERIOD.search(sentence) or _RELATIVE_PERIOD.search(sentence))
