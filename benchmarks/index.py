"""Building and searching an index of generated pages in FEVER's format, beside SQLite's FTS5."""

import json
import sqlite3
import time

import numpy as np

from benchmarks.measure import Row, factcheck, run
from factcheck.text.index import Index

VOCABULARY, COMMONEST = 500_000, 50  # the commonest words of a language are its stop words, which are not searched
SENTENCES, WORDS, QUERIES, PEER_QUERIES = 4, 14, 200, 20
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]


def write_pages(path, count):
    """Words follow Zipf's law. Returns claims, each naming a page and sharing five words with it."""
    random = np.random.default_rng(0)
    words = np.array(["".join(parts) for parts in random.choice(SYLLABLES, (VOCABULARY, 4))], object)
    shares = (1 / np.arange(COMMONEST, COMMONEST + VOCABULARY)).cumsum()
    claims = []
    with path.open("w") as file:
        for page in range(count):
            title = " ".join(words[random.integers(VOCABULARY, size=3)]).title()
            texts = words[shares.searchsorted(random.random((SENTENCES, WORDS)) * shares[-1])].tolist()
            lines = "\n".join(f"{number}\tThe {' '.join(text)} is in it ." for number, text in enumerate(texts))
            file.write(json.dumps({"id": title.replace(" ", "_"), "lines": lines}) + "\n")
            if page % max(1, count // QUERIES) == 0:
                claims.append((title, f"{title} is the {' '.join(texts[1][:5])}."))
    return claims


def cpu_time(function, *arguments):
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def measure(setting):
    count = setting.pick(500, 100_000, 1_000_000)
    pages, folder = setting.folder / "pages.jsonl", setting.folder / "index"
    claims = write_pages(pages, count)
    usage = run(factcheck("index", pages, "--output", folder))
    size = sum(path.stat().st_size for path in folder.iterdir())

    peer = sqlite3.connect(setting.folder / "peer.db")
    peer.execute("create virtual table pages using fts5(id, lines, tokenize = porter)")
    started = time.perf_counter()
    with pages.open() as file, peer:
        peer.executemany("insert into pages values (:id, :lines)", map(json.loads, file))
    seconds = time.perf_counter() - started
    yield Row(
        f"`index`, {count:,} pages ({pages.stat().st_size / 1e6:,.0f} MB)",
        f"{usage}; {size / 1e6:,.0f} MB on disk",
        f"SQLite FTS5: {seconds:.2f} s",
        f"{usage.seconds / seconds:.2f} of the time",
    )

    def peer_search(claim):
        query = " OR ".join(word for word in claim.rstrip(".").split() if word not in ("is", "the"))
        return peer.execute("select * from pages where pages match ? order by rank limit 6", [query]).fetchall()

    index = Index(folder)
    times, results = zip(*(cpu_time(index.search, claim) for _, claim in claims), strict=True)
    first = np.mean([hits[0].document.title == title for hits, (title, _) in zip(results, claims, strict=True)])
    ours, slow = np.percentile(times, [50, 95])
    theirs = np.median([cpu_time(peer_search, claim)[0] for _, claim in claims[:PEER_QUERIES]])
    yield Row(
        f"Finding documents among {count:,}, CPU time",
        f"median {ours * 1e3:.1f} ms, 95th percentile {slow * 1e3:.1f} ms; named page first for {first:.0%}",
        f"SQLite FTS5: {theirs * 1e3:.1f} ms",
        f"{theirs / ours:.1f}× as fast",
    )
