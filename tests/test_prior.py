import json
import math
import random

import nltk
import pytest

from factcheck.errors import FactcheckError
from factcheck.samoe.pool import SHIPPED, load_pool
from factcheck.samoe.prior import assess

POOL = load_pool()


def fired(statement, pool=POOL, table_words=()):
    return {one.trigger for one in assess(pool, statement, table_words).fired}


def test_the_prior_is_the_softmax_of_base_scores_and_fired_weights(factcheck):
    found = factcheck("prior", "Only two teams never won.", "--json").json
    powers = {"count": 1.7, "superlative": 0.1, "comparative": 0.1, "negation": 1.6, "other": 0.6}
    total = sum(map(math.exp, powers.values()))
    assert found["prior"] == pytest.approx({name: math.exp(power) / total for name, power in powers.items()})
    assert list(found["prior"]) == list(powers)
    assert found["triggers"][0] == {"type": "count", "trigger": "only [number]", "words": "only two", "weight": 1.6}


@pytest.mark.parametrize(
    ("statement", "triggers"),
    [
        ("there were 3 draws", {"there be [number]"}),
        ("he win 3 time", {"[number] times"}),
        ("3 out of 5 won", {"^ [number]", "out of [number]"}),
        ("a total of 100 players", {"a total of [number]"}),
        ("only 101 players", set()),
        ("they won in 2019 with 2.5 points, on 2020-01-03", set()),
        ("they played on 3 May, the 4 of July", set()),
        ("only two million came", set()),
        ("it ended with 2 more", {"[RBR]"}),
        ("the HIGHEST and the tallest", {"[JJS]"}),
        ("a heavier one", {"[JJR]"}),
        ("the forest player's contest", set()),
        ("they didn’t win and never will", {"never"}),
        ("no team won", {"no"}),
        ("a ^ 3", set()),
    ],
)
def test_triggers(statement, triggers):
    assert fired(statement) == triggers


def test_a_word_that_stands_in_the_table_fires_nothing(factcheck, write):
    write("films.csv", "Film,Highest rank\nNever Again,3\n")
    records = [{"statement": "Never Again has a highest rank of 3"}]
    alone, beside = factcheck("prior", stdin=[*records, records[0] | {"table": "films.csv"}]).records
    assert [one["type"] for one in alone["triggers"]] == ["superlative", "negation"]
    assert beside["triggers"] == []


def test_the_display_names_what_fired(factcheck):
    shown = factcheck("prior", "Sales [b]grew[/b] 12% of the time", "--triggers", "finance").out
    assert "[b]grew[/b]" in shown
    assert '+1.6 "grew" matches [MOVE]' in shown


def test_a_users_pool(write):
    text = """
    types:
      dose:
        weight: 2
        base: 0
        triggers: [no, on, true, "[number] mg", "[DRUG]": 1, "[JJR]"]
      general:
    largest_number: 1000
    tags:
      DRUG: {match: "\\\\w+mab"}
    """
    pool = load_pool(write("pool.yaml", text))
    assert pool.names == ("dose", "general")
    assert fired("no one on 500 mg of rituximab did better", pool) == {"no", "on", "[number] mg", "[DRUG]", "[JJR]"}
    assert assess(pool, "rituximab").probabilities["dose"] == pytest.approx(1 / (1 + math.exp(-0.4)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("types:\n  a:\n    triggers:\n      x: heavy\n  b:\n", r":4: types.a.triggers.x: should be a valid number"),
        ("types:\n  a:\n    triggers:\n      x: .nan\n  b:\n", r":4: types.a.triggers.x: should be a finite"),
        ("types:\n  a:\n    trigers: [x]\n  b:\n", r":3: types.a.trigers: no such setting"),
        ("types:\n  a:\n    triggers:\n      - x\n      - only [numbr]\n  b:\n", r":5: .*\[numbr\] is none of"),
        ("types:\n  a:\n    triggers:\n      - [JJR]\n  b:\n", r":3: .*in quotes"),
        ("types:\n  a:\n    triggers:\n      - [number] of\n  b:\n", r":4: not valid YAML"),
        ("types:\n  a:\n    triggers: ['']\n  b:\n", r":3: .*empty"),
        ("types:\n  a:\n    triggers: [x ^ y]\n  b:\n", r":3: .*only begin"),
        ("types:\n  a:\n    triggers: [x]\n", r":2: types.a: the last type is the general one"),
        ("types:\n  a:\n  b:\n", r":2: types.a: has no `triggers`"),
        ("types:\n  a:\n  a:\n", r":3: .*duplicate"),
        ("types:\n  a:\ntags:\n  X:\n    match: (\n", r":5: tags.X.match: not a regular expression"),
        ("version: 2\ntypes:\n  a:\n", r"version 2 is newer"),
        ("", r":1: a trigger pool is a mapping"),
    ],
)
def test_a_mistake_names_its_place(write, text, message):
    with pytest.raises(FactcheckError, match="pool.yaml.*" + message):
        load_pool(write("pool.yaml", text))


def test_the_perceptron_tagger_is_used_where_its_model_is_installed(factcheck, write, tmp_path, monkeypatch):
    path = write("pool.yaml", "tagger: perceptron\ntypes:\n  past:\n    triggers: ['[VBD]']\n  other:\n")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(FactcheckError, match="nltk.downloader"):
        assess(load_pool(path), "they won")
    parts = {"weights": {}, "tagdict": {"they": "PRP", "won": "VBD"}, "classes": ["PRP", "VBD"]}
    for name, content in parts.items():
        model = "averaged_perceptron_tagger_eng"
        write(f"taggers/{model}/{model}.{name}.json", json.dumps(content))
    arguments = ["prior", "They won", "--triggers", path, "--json"]
    assert [one["words"] for one in factcheck(*arguments, env={"NLTK_DATA": str(tmp_path)}).json["triggers"]] == ["won"]


def test_an_unknown_pool_lists_the_shipped_ones(factcheck):
    assert "finance, single, tabfact" in factcheck("prior", "x", "--triggers", "nope.yaml", code=2).error


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.yaml")), ids=lambda path: path.stem)
def test_any_text_has_a_prior(path):
    pool, draw = load_pool(path), random.Random(0)
    pieces = ["only", "3", "²", "٣", "9" * 5000, "1,000", "of", "not", "^", "[number]", "’", "%", "\0", " ", " ", "é"]
    for _ in range(300):
        prior = assess(pool, "".join(draw.choices(pieces, k=draw.randrange(12))))
        assert sum(prior.probabilities.values()) == pytest.approx(1)


def test_any_pattern_is_read_or_refused(write):
    draw, read = random.Random(0), 0
    for _ in range(40):
        pattern = "".join(draw.choices(["[", "]", "[number]", "^", " ", "of", "$", "(", "\\", "é", "3"], k=3))
        try:
            pool = load_pool(write("pool.yaml", f"types:\n  a:\n    triggers: ['{pattern}']\n  b:\n"))
        except FactcheckError as error:
            assert "pool.yaml:3" in str(error)
        else:
            assert fired(pattern.replace("[number]", " 7 ").replace("^", ""), pool) == {pattern}
            read += 1
    assert read > 10
