"""`index`, and finding documents in what it builds."""

import json
import random
import unicodedata

import pytest

from factcheck.errors import FactcheckError
from factcheck.text.candidates import MAX_CANDIDATES, candidates
from factcheck.text.index import Index, build_index
from factcheck.text.terms import longest_titles

OSLO = {"id": "a", "title": "Oslo", "text": "Oslo is a city. Dr. Berg lives there."}


@pytest.fixture
def indexed(tmp_path, write):
    def indexed(name, content):
        build_index(write(name, content), tmp_path / "index")
        return Index(tmp_path / "index")

    return indexed


def texts(index, document):
    return {number: sentence.text for (_, number), sentence in index.sentences(document).items()}


def found(index, claim):
    return [hit.document.id for hit in index.search(claim)]


def test_folder_is_read_at_any_depth_and_other_files_are_reported(factcheck, write, tmp_path):
    write("notes/deep/er/Old_Town.TXT", "It is old. It is small.")
    write("notes/a.jsonl", [OSLO])
    write("notes/.git/hidden.txt", "A secret.")
    write("notes/scan.pdf", b"%PDF")
    result = factcheck("index", "notes", "--output", "index")
    assert result.out == "index: documents 2, sentences 4\n"
    assert "scan.pdf" in result.err
    (hit,) = Index(tmp_path / "index").search("Old Town")
    assert (hit.document.id, hit.document.title) == ("deep/er/Old_Town.TXT", "Old Town")


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_markdown_gives_its_prose_and_table_rows(indexed, save):
    page = (
        "---\ntitle: 'The Fjord'\n---\n# Other\n\nIt is **deep** and\n[cold](http://x.example). It is ~~not~~ blue.\n\n"
        "## Part\n\n- One item\n- Two items\n\n```\nnot = prose\n```\n\n| Arm | Km |\n| - | - |\n| North | 12 |\n"
    )
    index = indexed("f.md", save(page))
    sentences = ["It is deep and cold.", "It is blue.", "One item", "Two items", "Arm: North; Km: 12"]
    assert list(texts(index, "f.md").values()) == sentences
    assert index.search("fjord")[0].document.title == "The Fjord"


def test_a_sentence_keeps_its_headings_and_leans_on_nothing_above_them(indexed):
    index = indexed("p.md", "# Plans\n## Basic\nBasic is cheap.\n### Fees\nNone.\n## Pro\nIt costs $30. It is fast.")
    _, fees, costs, fast = index.sentences("p.md").values()
    assert (fees.heading, costs.heading, costs.text) == ("Plans, Basic, Fees: ", "Plans, Pro: ", "It costs $30.")
    assert (costs.antecedent, fast.antecedent) == (None, costs)
    assert found(index, "pro") == ["p.md"]


def test_plain_text_is_unwrapped_and_split_at_bullets(indexed):
    index = indexed("a.txt", "Mr. Li paid\n$3.50 for it. Then\nhe left\n \nHours\n- Monday\n- Friday\n")
    assert list(texts(index, "a.txt").values()) == [
        "Mr. Li paid $3.50 for it.",
        "Then he left",
        "Hours",
        "Monday",
        "Friday",
    ]


def test_fever_pages_keep_their_line_numbers(indexed):
    lines = "0\tAmélie -LRB- 2001 -RRB- is a `` film '' .\tlink\tLink\n1\t\nstray\n3\tIt 's long ."
    page = unicodedata.normalize("NFD", "Amélie_-LRB-film-RRB-")
    index = indexed("wiki.jsonl", [{"id": "", "text": "", "lines": ""}, {"id": page, "text": "x", "lines": lines}])
    assert texts(index, "Amélie_-LRB-film-RRB-") == {0: 'Amélie (2001) is a "film".', 3: "It's long."}
    assert index.search("Amelie")[0].document.title == "Amélie (film)"


def test_named_page_is_found_where_bm25_prefers_others(indexed):
    chatter = [
        {"id": n, "title": f"Soul Food studio {n}", "text": "Soul Food came from a Swedish studio."} for n in range(20)
    ]
    page = {"id": "film", "title": "Soul Food (film)", "text": "It is a comedy. " * 20}
    assert "film" in found(indexed("c.jsonl", [*chatter, page]), "Soul Food came from a Swedish studio.")


def test_a_title_hides_those_inside_it():
    titles = {"Soul", "Soul Food", "Food", "Lord of the Rings", "The", "beat"}
    assert longest_titles("The Soul Food beat Lord of the Rings.", titles.__contains__) == [
        "Lord of the Rings",
        "Soul Food",
    ]


def test_any_sentence_of_a_long_document_reaches_the_ranker_with_its_number(indexed):
    sentences = [f"Crate {number} holds item{number}x." for number in range(1_000)]
    index = indexed("c.jsonl", [{"id": "log", "text": " ".join(sentences)}, OSLO])
    for number in random.Random(0).sample(range(1_000), 25):
        claim = f"A crate holds item{number}x."
        kept = candidates(claim, index.search(claim))
        assert len(kept) <= MAX_CANDIDATES
        assert (number, sentences[number]) in [(one.sentence.number, one.sentence.text) for one in kept]


def test_claims_are_words_and_never_query_syntax(indexed):
    index, draw = indexed("c.jsonl", [OSLO]), random.Random(0)
    for _ in range(200):
        noise = "".join(draw.choices("\"'()[]{}:*^~+-!\\/ \0", k=12))
        assert found(index, f"{noise} NOT oslo {noise}") == ["a"]
        assert found(index, noise) == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.jsonl", [OSLO, {"id": "b"}], "c.jsonl:2: a document needs `id` and `text`"),
        ("c.jsonl", [OSLO, OSLO | {"id": "b"}, OSLO], "c.jsonl:3: the id 'a' is already used at .*c.jsonl:1"),
        ("c.jsonl", json.dumps(OSLO) + "\n{", "c.jsonl:2: not valid JSON"),
        ("c.txt", " \n", "holds no text"),
        ("c.txt", "Café".encode("cp1252"), "save it as UTF-8"),
        ("c.txt", b"Oslo\0\0\1", "save it as UTF-8"),
        ("c.pdf", "x", "a corpus is a .txt, .md or .jsonl file"),
    ],
)
def test_bad_corpus_is_named_and_the_old_index_survives(indexed, tmp_path, name, content, message):
    indexed("good.jsonl", [OSLO])
    with pytest.raises(FactcheckError, match=message):
        indexed(name, content)
    assert found(Index(tmp_path / "index"), "Oslo") == ["a"]
    assert not list(tmp_path.glob(".draft*"))


@pytest.mark.parametrize("name", ["letter.txt", "index.json"])
def test_a_users_folder_is_never_replaced(factcheck, write, name):
    write("c.jsonl", [OSLO])
    mine = write(f"mine/{name}", '{"version": 1}')
    assert "mine" in factcheck("index", "c.jsonl", "--output", "mine", code=2).error
    assert mine.read_text() == '{"version": 1}'


def test_unusable_indexes_are_refused(indexed, tmp_path):
    folder = indexed("c.jsonl", [OSLO]).folder
    with pytest.raises(FactcheckError, match="not an index; make one"):
        Index(tmp_path)
    next(folder.glob("*.store")).write_bytes(b"cut")
    with pytest.raises(FactcheckError, match="damaged"):
        Index(folder)
    (folder / "index.json").write_text('{"version": 2}')
    with pytest.raises(FactcheckError, match="newer"):
        Index(folder)
