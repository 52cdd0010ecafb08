"""A MediaWiki site as a source of documents."""

import re
from collections.abc import Iterator, Sequence

from factcheck.errors import FactcheckError
from factcheck.text.document import Document, Hit, tidy
from factcheck.text.mediawiki import MediaWiki
from factcheck.text.prose import Heading, split_paragraphs
from factcheck.text.terms import WORD, longest_titles, mentions
from factcheck.text.words import STOPWORDS

TITLES_A_REQUEST = 50
MAX_TITLES = 150
MAX_NAMED_PAGES = 3
MAX_FOUND_PAGES = 3
MAX_SEARCH_WORDS = 10
WEIGHT_STEP = 0.08  # the site gives an order and no scores

_NOT_IN_TITLES = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f]")
_HEADING = re.compile(r"(=+) (.*) \1")


class Wiki:
    def __init__(self, url: str) -> None:
        self._site = MediaWiki(url)

    def search(self, claim: str) -> list[Hit]:
        """The pages that the claim names, then those that the site's search finds."""
        claim = tidy(claim)
        try:
            named = self._named(claim)
            weights = {title: 1 - WEIGHT_STEP * (rank + bool(named)) for rank, title in enumerate(self._found(claim))}
            weights |= dict.fromkeys(named, 1.0)
            hits = [Hit(self._page(title), weight) for title, weight in weights.items()]
        except (KeyError, TypeError, AttributeError):
            raise FactcheckError(f"{self._site.name}: a reply lacks what MediaWiki's API puts in it") from None
        distinct: dict[str, Hit] = {}  # a search may find a redirect to a page that is already here
        for hit in sorted(hits, key=lambda hit: -hit.weight):
            distinct.setdefault(hit.document.id, hit)
        return list(distinct.values())

    def _named(self, claim: str) -> list[str]:
        by_length = sorted(mentions(claim), key=lambda mention: mention.last - mention.first)
        names = list(dict.fromkeys(one.text for one in by_length if not _NOT_IN_TITLES.search(one.text)))[:MAX_TITLES]
        pages: dict[str, str] = {}
        for start in range(0, len(names), TITLES_A_REQUEST):
            pages |= self._articles(names[start : start + TITLES_A_REQUEST])
        return [pages[name] for name in longest_titles(claim, pages.__contains__)][:MAX_NAMED_PAGES]

    def _articles(self, names: Sequence[str]) -> dict[str, str]:
        """The article that each name leads to, if any. A list of meanings is no article."""
        reply = self._site.query(titles="|".join(names), redirects="1", prop="pageprops", ppprop="disambiguation")
        articles = {
            page["title"]
            for page in reply.get("pages", ())
            if page.get("ns") == 0 and not {"missing", "invalid", "pageprops"} & set(page)
        }
        titles = {name: name for name in names}
        for step in ("normalized", "redirects", "redirects"):  # a redirect may lead to another
            moves = {move["from"]: move["to"] for move in reply.get(step, ())}
            titles = {name: moves.get(title, title) for name, title in titles.items()}
        return {name: title for name, title in titles.items() if title in articles}

    def _found(self, claim: str) -> list[str]:
        for words in _searches(claim):
            reply = self._site.query(
                list="search", srsearch=words, srwhat="text", srnamespace="0", srprop="", srlimit=str(MAX_FOUND_PAGES)
            )
            if titles := [page["title"] for page in reply["search"][:MAX_FOUND_PAGES]]:
                return titles
        return []

    def _page(self, title: str) -> Document:
        replies = self._site.query_all(
            titles=title, redirects="1", prop="extracts", explaintext="1", exsectionformat="wiki"
        )
        pages = [page for reply in replies for page in reply["pages"] if "extract" in page or "missing" in page]
        if not pages:
            raise FactcheckError(f"{self._site.name}: the site sent no text for the page {title!r}")
        lines = pages[0].get("extract", "").splitlines()
        title = tidy(pages[0]["title"])
        return Document(title, title, split_paragraphs(map(_block, lines)))


def _block(line: str) -> str | Heading:
    return Heading(len(match[1]), match[2]) if (match := _HEADING.fullmatch(line)) else line


def _searches(claim: str) -> Iterator[str]:
    """Ever fewer words, since a site wants all of them on the page and a false claim has some that are not.

    Names and long words go last. Only letters and digits are sent, in lower case, so none is a search operator.
    """
    words = [word for word in dict.fromkeys(WORD.findall(claim)) if word.lower() not in STOPWORDS]
    words = sorted(words, key=lambda word: (word[0].isupper(), not word.isdigit(), len(word)), reverse=True)
    count = min(len(words), MAX_SEARCH_WORDS)
    while count:
        yield " ".join(words[:count]).lower()
        count = count * 2 // 3
