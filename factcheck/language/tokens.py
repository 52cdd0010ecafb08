"""One normaliser for statements, headers and cells, so that lemmatised and natural wording look alike."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import Stemmer

from factcheck.language.words import entries, word_list
from factcheck.tables.words import CARDINALS, ORDINALS

_WORDS = word_list("words")
_BASE_FORMS = {form: base for base, forms in _WORDS["irregular"].items() for form in entries(forms)}
_NUMBER_WORDS: dict[str, int] = CARDINALS | ORDINALS
_STEMMER = Stemmer.Stemmer("english", 0)
_TOKEN = re.compile(
    r"""(?P<digits>\d{1,3}(?:,\d{3}){1,9}(?!\d)(?:\.\d+)?|\d{1,30}(?:\.\d{1,30})?|(?<![\w.])\.\d{1,30})
          (?P<ordinal>(?:st|nd|rd|th)\b)?
      | (?P<negation>(?:\b(?:wo|ca))?n['’]t\b)
      | (?P<possessive>['’]s\b)
      | (?P<word>[^\W\d_](?:(?!n['’]t\b)[^\W\d_]|[\u0300-\u036f])*)
      | (?P<symbol>[%$€£,;:()+/?~<>&–—−-])""",
    re.VERBOSE | re.IGNORECASE,
)
_SYMBOLS = {"–": "-", "—": "-", "−": "-", "€": "$", "£": "$", "&": "and"}
_CAMEL_JOINT = re.compile(r"(?<=[A-Za-z][a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


@dataclass(frozen=True, slots=True)
class Token:
    word: str  # the stem, or a symbol
    key: str  # what cells and headers are matched on: the stem or the number, and nothing for a symbol
    start: int
    end: int
    number: float | None = None
    decimals: int = 0
    ordinal: bool = False


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """The word in lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    word = plain(word)
    return _STEMMER.stemWord(_BASE_FORMS.get(word, word))


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        token = _token(match)
        if tokens and token.number and token.number < 10 and token.word.isalpha():
            _join_tens(tokens, token)
        else:
            tokens.append(token)
    return tokens


@lru_cache(maxsize=1 << 15)
def keys(text: str) -> tuple[str, ...]:
    return tuple(token.key for token in tokenize(text) if token.key)


def spaced(header: str) -> str:
    """`MonthlyCharges` as `Monthly Charges`, while `kWh` stays whole."""
    return _CAMEL_JOINT.sub(" ", header)


def _token(match: re.Match[str]) -> Token:
    start, end = match.span()
    kind = match.lastgroup
    if kind == "word":
        word = stem(match[0])
        number = _NUMBER_WORDS.get(plain(match[0]))
        if number is None:
            return Token(word, word, start, end)
        return Token(word, str(number), start, end, number, ordinal=plain(match[0]) in ORDINALS)
    if kind == "symbol":
        symbol = _SYMBOLS.get(match[0], match[0])
        return Token(symbol, symbol if symbol.isalpha() else "", start, end)
    if kind == "negation":
        return Token("not", "not", start, end)
    if kind == "possessive":
        return Token("'s", "", start, end)
    digits = match["digits"].replace(",", "")
    key = f"{float(digits):.15g}"
    return Token(key, key, start, end, float(digits), len(digits.partition(".")[2]), kind == "ordinal")


def _join_tens(tokens: list[Token], units: Token) -> None:
    """Add a number word below ten, as part of the word before it if that is "twenty" to "ninety"."""
    at = len(tokens) - (2 if tokens[-1].word == "-" and len(tokens) > 1 else 1)
    tens = tokens[at]
    if tens.number in range(20, 100, 10) and tens.word.isalpha() and not tens.ordinal and units.number:
        number = int(tens.key) + int(units.number)
        tokens[at:] = [Token(str(number), str(number), tens.start, units.end, number, ordinal=units.ordinal)]
    else:
        tokens.append(units)
