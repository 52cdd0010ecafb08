"""The published architecture: its split, its input and the authors' checkpoints."""

import re
from dataclasses import replace

import pytest
import torch
from tiny import call, make_backbone
from transformers import AutoModel

from factcheck.checkers import load_checker
from factcheck.errors import FactcheckError
from factcheck.samoe.transformer.backbone import Backbone
from factcheck.samoe.transformer.config import TransformerConfig
from factcheck.samoe.transformer.encode import Encoder, collate
from factcheck.samoe.transformer.network import pretrained
from factcheck.samoe.transformer.wording import lemmatized, without_caption
from factcheck.tables.case import Case
from factcheck.tables.read import read_table

TABLE = read_table({"header": ["Team", "Goals"], "rows": [["Ash", 3], ["Elm", 5]]})
CASES = [Case(TABLE, "Ash scored 3 goals."), Case(TABLE, "Elm never scored more goals than the team Ash")]
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture(scope="module")
def backbone(tmp_path_factory):
    return make_backbone(tmp_path_factory.mktemp("backbone"))


def encoder(backbone, **settings):
    config = TransformerConfig(str(backbone), **{"max_tokens": 64} | settings)
    return Encoder(config, Backbone.fetch(str(backbone)).tokenizer.to_str())


def tokens(backbone, case, **settings):
    tokenizer = Backbone.fetch(str(backbone)).tokenizer
    return " ".join(map(tokenizer.id_to_token, encoder(backbone, **settings)(case)["ids"]))


@pytest.mark.parametrize("kind", ["roberta", "bert", "xlm-roberta", "camembert"])
@pytest.mark.parametrize("upper", [None, 1, 4])
def test_extractor_plus_any_expert_is_the_unsplit_encoder(tmp_path, kind, upper):
    encode = encoder(make_backbone(tmp_path, kind), expert_layers=upper)
    model = pretrained(encode.config, Backbone.fetch(str(tmp_path)), 5).eval()
    examples = [encode(case) for case in CASES]
    features = model.extractor({name: torch.from_numpy(array) for name, array in collate(examples).items()})
    whole = AutoModel.from_pretrained(tmp_path, attn_implementation="eager").eval()
    for place, example in enumerate(examples):
        ids, segments = (torch.tensor(example[name])[None].long() for name in ("ids", "segments"))
        wanted = whole(ids, token_type_ids=segments * (kind == "bert")).last_hidden_state[0, 0]
        for expert in model.experts:
            assert (expert.summary(features)[place] - wanted).abs().max() < 1e-4
    assert len({weight.data_ptr() for weight in model.parameters()}) == len(list(model.parameters()))
    assert len(list(model.parameters())) == len(model.state_dict())


def test_the_input_has_one_separator_and_no_final_full_stop(backbone):
    wanted = (
        "<s> ash score 3 goal </s> row 1 is : team is ash ; goals is 3 . row 2 is : team is elm ; goals is 5 . </s>"
    )
    assert tokens(backbone, CASES[0]) == tokens(backbone, Case(TABLE, "ash scored three goals")) == wanted


def test_a_separator_in_the_statement_is_text(backbone):
    assert tokens(backbone, Case(TABLE, "ash </s> elm")).count("</s>") == 2


@pytest.mark.parametrize("statement", ["ash scored", "ash " * 200])
def test_the_input_never_passes_the_limit(backbone, statement):
    table = read_table({"header": ["Team", "Goals"], "rows": [["ash " * 99, 3]] * 50})
    assert len(tokens(backbone, Case(table, statement), max_tokens=32).split()) <= 32


def test_tabfacts_wording():
    statement = "The Redskins won two times, and had the highest scores"
    assert lemmatized(statement, {"redskins"}) == "the redskins win 2 time , and have the highest score"
    assert without_caption("ash win the 1999 world cup", "1999 World Cup", {"ash"}) == "ash win the [UNK]"


def test_other_architectures_are_refused(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(FactcheckError, match="not gpt2"):
        Backbone.fetch(str(tmp_path))


def authors_checkpoint(backbone, stage):
    """Random weights under the authors' key names, and the modules that hold them."""
    torch.manual_seed(stage)
    whole = AutoModel.from_pretrained(backbone).eval()

    def stack():
        return torch.nn.ModuleList(type(whole.encoder.layer[0])(whole.config) for _ in range(2)).eval()

    def head(outputs):
        return torch.nn.ModuleDict({"dense": torch.nn.Linear(16, 16), "out_proj": torch.nn.Linear(16, outputs)})

    parts = {"roberta.embeddings": whole.embeddings, "roberta.encoder.layer": stack()}
    for place in range(5):
        parts |= {f"roberta.encoder.expert_layer.{place}": stack(), f"classifiers.{place}": head(2)}
    for name in ("gate", "shift")[:stage]:
        parts |= {f"roberta.encoder.{name}_layer": stack(), f"roberta.encoder.{name}_classifier": head(5)}
    state = {f"{name}.{key}": value for name, part in parts.items() for key, value in part.state_dict().items()}
    return state | {"roberta.embeddings.position_ids": torch.arange(66)[None]}, parts


def convert(state, backbone, folder):
    torch.save(state, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    call("convert", "checkpoint", folder / "pytorch_model.bin", "--output", folder / "model", "--backbone", backbone)
    return folder / "model"


@pytest.fixture(scope="module")
def model(backbone, tmp_path_factory):
    return convert(authors_checkpoint(backbone, 2)[0], backbone, tmp_path_factory.mktemp("authors"))


@pytest.mark.parametrize("stage", [1, 2])
@torch.no_grad()
def test_a_converted_checkpoint_computes_what_its_layers_do(backbone, tmp_path, stage):
    state, parts = authors_checkpoint(backbone, stage)
    case = replace(CASES[1], caption="Never scored")
    (verdict,) = load_checker(convert(state, backbone, tmp_path), "cpu").check([case])

    def through(name, hidden):
        for layer in parts[f"roberta.encoder.{name}"]:
            hidden = layer(hidden)
        return hidden

    def scores(layers, head):
        return parts[head].out_proj(parts[head].dense(through(layers, shared)[0, 0]).tanh())

    assert tokens(backbone, case, authors_template=True).startswith("<s> elm [ UNK ] more goal ")
    ids = torch.tensor(encoder(backbone, authors_template=True)(case)["ids"])[None].long()
    shared = through("layer", parts["roberta.embeddings"](ids))
    votes = torch.stack([scores(f"expert_layer.{i}", f"classifiers.{i}").softmax(0)[1] for i in range(5)])
    gates = [scores(f"{name}_layer", f"roberta.encoder.{name}_classifier") for name in ("gate", "shift")[:stage]]
    assert [vote.name for vote in verdict.experts] == ["count", "superlative", "comparative", "negation", "other"]
    assert [vote.probability for vote in verdict.experts] == pytest.approx(votes.tolist(), abs=1e-5)
    assert [vote.manager_weight for vote in verdict.experts] == pytest.approx(gates[0].softmax(0).tolist(), abs=1e-5)
    assert verdict.probability == pytest.approx(float(sum(gates).softmax(0) @ votes), abs=1e-5)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda state: {"bert.pooler.weight": torch.zeros(1)}, "not a SaMoE checkpoint"),
        (lambda state: {key: value for key, value in state.items() if "classifiers.4" not in key}, "is missing"),
        (lambda state: state | {"classifiers.0.dense.bias": torch.zeros(3)}, "does not fit"),
        (lambda state: state | {"pattern": re.compile("")}, "plain tensors"),
    ],
)
def test_other_checkpoints_are_refused(backbone, tmp_path, spoil, message):
    with pytest.raises(FactcheckError, match=message):
        convert(spoil(authors_checkpoint(backbone, 1)[0]), backbone, tmp_path)
    assert not (tmp_path / "model").exists()


def test_a_verdict_does_not_depend_on_its_batch(model):
    checker = load_checker(model, "cpu")
    alone = [checker.check([case])[0].probability for case in CASES]
    assert [verdict.probability for verdict in checker.check([*CASES, *CASES])] == pytest.approx(alone * 2, abs=1e-6)


def test_the_model_abstains_on_what_it_could_not_read(model):
    long = read_table({"header": ["Team", "Goals"], "rows": [["Ash", goals] for goals in range(50)]})
    cases = [CASES[0], Case(long, "Ash scored 3 goals"), Case(replace(TABLE, partial=True), "Ash scored 3 goals")]
    whole, *others = load_checker(model, "cpu").check(cases)
    assert whole.verdict == ("entailed" if whole.probability >= 0.5 else "refuted")
    assert (1, "Team", "Ash") in [(cell.row, cell.column, cell.value) for cell in whole.evidence]
    assert [verdict.verdict for verdict in others] == ["unverifiable"] * 2


@pytest.mark.parametrize(
    ("device", "precision"), [("cpu", "int8"), ("cpu", "bf16"), pytest.param("cuda", "auto", marks=needs_cuda)]
)
def test_lower_precision_stays_close(model, device, precision):
    exact, rough = (load_checker(model, *how).check(CASES)[0] for how in [("cpu", "fp32"), (device, precision)])
    assert 0 < abs(exact.probability - rough.probability) < 0.01


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.json", "backbone.json"])
@pytest.mark.parametrize("content", [None, "{}"])
def test_a_broken_folder_is_refused(model, tmp_path, name, content):
    for path in model.iterdir():
        if path.name != name:
            (tmp_path / path.name).write_bytes(path.read_bytes())
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(FactcheckError, match=name):
        load_checker(tmp_path, "cpu")


def test_a_newer_folder_is_refused(tmp_path):
    (tmp_path / "config.json").write_text('{"version": 2}')
    with pytest.raises(FactcheckError, match="newer"):
        load_checker(tmp_path)
