"""The on-disk index: BM25 and title look-up, on Tantivy."""

import json
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap
from pathlib import Path

import numpy as np
import tantivy
from tantivy import Occur, Query

from factcheck.errors import FactcheckError
from factcheck.files import atomic_folder, read_versioned
from factcheck.text.corpus import corpus_files, read_documents
from factcheck.text.document import Document, Hit, Sentence, SentenceId
from factcheck.text.terms import STEMS, longest_titles, stems, title_key

VERSION = 1
MANIFEST = "index.json"
WRITER_BYTES = 256_000_000
PART_SENTENCES = 32  # a longer document is searched in parts, so that its length neither hides it nor slows a query

MAX_MATCHES = 6
MIN_WEIGHT = 0.75  # of the best BM25 score
RUNNERS_UP, MIN_RUNNER_UP_WEIGHT = 2, 0.3  # a source that disagrees lacks the claim's rarest word, and so scores low
TITLE_BOOST = 0.2
MAX_NAMES = 3
MATCHES_A_NAME = 2
NAME_BONUS = 0.25


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("key", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("title", tokenizer_name="stems", index_option="freq")
    builder.add_text_field("lines", stored=True, tokenizer_name="stems", index_option="freq")  # title, then sentences
    builder.add_unsigned_field("start", stored=True)
    return builder.build()


SCHEMA = _schema()


def build_index(corpus: Path, output: Path, progress: Callable[[int], None] = lambda _: None) -> tuple[int, int]:
    """Index a corpus, and return how many documents and sentences it has."""
    files = corpus_files(corpus)

    def documents() -> Iterator[tuple[str, Document]]:
        return (pair for path in files for pair in read_documents(path, corpus) if any(pair[1].texts))

    hashes, sentences = array("q"), 0
    with atomic_folder(output, [corpus], marker=MANIFEST) as draft:
        if (output / MANIFEST).exists():
            _read_manifest(output)
        with _writer(draft, output) as writer:
            for _, document in documents():
                for entry in _entries(document):
                    writer.add_document(entry)
                hashes.append(hash(document.id))
                sentences += len(document.texts) - document.texts.count("")
                if len(hashes) % 1_000 == 0:
                    progress(len(hashes))
        if not hashes:
            raise FactcheckError(f"{corpus}: holds no text")
        _refuse_repeats(hashes, documents())
        manifest = {"format": "factcheck index", "version": VERSION, "documents": len(hashes), "sentences": sentences}
        (draft / MANIFEST).write_text(json.dumps(manifest) + "\n", encoding="utf-8")
    return len(hashes), sentences


def _read_manifest(folder: Path) -> None:
    path = folder / MANIFEST
    if not path.is_file() or read_versioned(path, VERSION).get("format") != "factcheck index":
        raise FactcheckError(f"{folder}: not an index; make one with `factcheck index CORPUS --output DIR`")


@contextmanager
def _writer(folder: Path, output: Path) -> Iterator[tantivy.IndexWriter]:
    index = tantivy.Index(SCHEMA, str(folder))
    index.register_tokenizer("stems", STEMS)
    index.config_reader("manual")
    writer = index.writer(WRITER_BYTES, num_threads=1)  # one thread keeps up with the reader, and keeps the order
    try:
        try:
            yield writer
            writer.commit()
        finally:
            writer.wait_merging_threads()
    except ValueError as error:  # how Tantivy reports a full disk
        raise FactcheckError(f"{output}: could not write the index: {error}") from None


def _entries(document: Document) -> Iterator[tantivy.Document]:
    for start in range(0, len(document.texts), PART_SENTENCES):
        entry = tantivy.Document()
        entry.add_text("id", document.id)
        entry.add_text("key", title_key(document.title))
        entry.add_text("title", document.title)
        entry.add_text("lines", "\n".join([document.title, *document.texts[start : start + PART_SENTENCES]]))
        entry.add_unsigned("start", start)
        yield entry


def _refuse_repeats(hashes: Iterable[int], documents: Iterable[tuple[str, Document]]) -> None:
    """Eight bytes a document find a repeated id; only then is the corpus read again, to say where."""
    ordered = np.sort(np.asarray(hashes))
    repeated = set(ordered[1:][ordered[1:] == ordered[:-1]][:100].tolist())
    places: dict[str, str] = {}
    for place, document in documents if repeated else ():
        if hash(document.id) in repeated and places.setdefault(document.id, place) != place:
            raise FactcheckError(f"{place}: the id {document.id!r} is already used at {places[document.id]}")


class Index:
    def __init__(self, folder: Path) -> None:
        _read_manifest(folder)
        self.folder = folder
        with self._reading():
            self._searcher = tantivy.Index.open(str(folder)).searcher()

    def search(self, claim: str) -> list[Hit]:
        """BM25's best matches, joined with the documents whose titles the claim names."""
        words = sorted(stems(claim))
        bm25 = _any_of([*(_term("lines", word) for word in words), *(_in_title(word) for word in words)])
        with self._reading():
            matches = self._best(bm25, MAX_MATCHES)
            best = matches[0][0] if matches else 1.0
            weights = {document: score / best for score, document in matches}
            for name in longest_titles(claim, self._is_title)[:MAX_NAMES]:
                named = Query.const_score_query(Query.term_query(SCHEMA, "key", title_key(name), "basic"), 0)
                query = Query.boolean_query([(Occur.Must, named), (Occur.Should, bm25)])
                for rank, (score, document) in enumerate(self._best(query, MATCHES_A_NAME)):
                    weights[document] = min(1, max(score / best + NAME_BONUS, 0 if rank else MIN_WEIGHT))
        hits = sorted(starmap(Hit, weights.items()), key=lambda hit: -hit.weight)
        return [
            hit
            for rank, hit in enumerate(hits)
            if hit.weight >= (MIN_RUNNER_UP_WEIGHT if rank <= RUNNERS_UP else MIN_WEIGHT)
        ]

    def sentences(self, document: str) -> dict[SentenceId, Sentence]:
        """All the sentences of one document; none if the index lacks it."""
        with self._reading():
            count = self._searcher.doc_freq("id", document)
            parts = self._best(Query.term_query(SCHEMA, "id", document, "basic"), count) if count else []
        return {sentence.id: sentence for _, part in parts for sentence in part.sentences()}

    def _is_title(self, text: str) -> bool:
        return self._searcher.doc_freq("key", title_key(text)) > 0

    def _best(self, query: Query, limit: int) -> list[tuple[float, Document]]:
        found = []
        for score, address in self._searcher.search(query, limit, count=False).hits:
            entry = self._searcher.doc(address)
            title, *texts = entry["lines"][0].split("\n")
            found.append((score, Document(entry["id"][0], title, tuple(texts), entry["start"][0])))
        return found

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            cause = str(error).splitlines()[0][:120]
            raise FactcheckError(f"{self.folder}: the index is damaged; build it again ({cause})") from None


def _term(field: str, word: str) -> Query:
    return Query.term_query(SCHEMA, field, word, "freq")


def _in_title(word: str) -> Query:
    return Query.boost_query(_term("title", word), TITLE_BOOST)


def _any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
