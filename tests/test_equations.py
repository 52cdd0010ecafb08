"""The paper's equations, against values worked out with plain arithmetic."""

import math
import statistics

import pytest
import torch
from torch import nn

from factcheck.samoe import losses
from factcheck.samoe.mixture import Head, Opinions, SaMoE
from factcheck.samoe.weights import recast


def log(values):
    return torch.tensor(values).log()


EXPERTS = log([[[0.2, 0.8], [0.5, 0.5]], [[0.9, 0.1], [0.4, 0.6]]])
MANAGER = log([[3.0, 1.0], [1.0, 4.0]])  # weights 3/4 and 1/4, then 1/5 and 4/5
LABELS = torch.tensor([1, 0])
PRIOR = torch.tensor([[0.5, 0.5], [0.1, 0.9]])
VERIFICATION = (0.75 * 0.223144 + 0.25 * 0.693147 + 0.2 * 0.105361 + 0.8 * 0.916291) / 2
ASSUMPTION = (0.5 * math.log(2 / 3) + 0.5 * math.log(2) + 0.1 * math.log(1 / 2) + 0.9 * math.log(9 / 8)) / 2


def test_a_head_is_linear_tanh_linear():
    head = Head(1, 1, dropout=0.5).eval()
    values = {"dense.weight": [[2.0]], "dense.bias": [-0.5], "out_proj.weight": [[3.0]], "out_proj.bias": [1.0]}
    head.load_state_dict({name: torch.tensor(value) for name, value in values.items()})
    assert head(torch.tensor([0.5])).item() == pytest.approx(3 * 0.462117 + 1)


def test_the_answer_averages_probabilities_with_corrected_weights():
    opinions = Opinions(EXPERTS, MANAGER, log([[1.0, 3.0], [1.0, 1.0]]))
    assert opinions.weights.flatten().tolist() == pytest.approx([0.5, 0.5, 0.2, 0.8])
    assert opinions.probabilities[:, 1].tolist() == pytest.approx([0.65, 0.5])


def test_verification_loss_weighs_each_experts_own_cross_entropy():
    found = losses.verification_loss(losses.expert_losses(EXPERTS, LABELS), MANAGER)
    assert found.item() == pytest.approx(VERIFICATION, abs=1e-6)


def test_divergence_runs_from_the_target_to_the_scores():
    assert losses.divergence(PRIOR, MANAGER).item() == pytest.approx(ASSUMPTION, abs=1e-6)


@pytest.mark.parametrize("weight", [0, 0.1])
def test_stage_1_adds_the_managers_loss(weight):
    found = losses.stage1_loss(EXPERTS, MANAGER, LABELS, PRIOR, weight)
    assert found.item() == pytest.approx(VERIFICATION + weight * ASSUMPTION, abs=1e-6)


def test_expert_ability():
    # The population variance of 1, 2, 3 is 2/3, so alpha is sqrt(0.15) and the powers are 1.47300, 1 and 0.67889.
    found = losses.expert_ability(torch.tensor([[1.0, 2.0, 3.0]]), 0.1)
    assert found[0].tolist() == pytest.approx([0.46734, 0.31727, 0.21539], abs=1e-5)


@pytest.mark.parametrize("scale", [1e-6, 1, 100])
def test_ability_has_the_set_variance_at_any_scale_and_favours_the_lowest_loss(scale):
    given = torch.rand(50, 5, generator=torch.Generator().manual_seed(0)) * scale
    ability = losses.expert_ability(given, 0.1)
    assert [statistics.pvariance(row) for row in ability.log().tolist()] == pytest.approx([0.1] * 50, rel=1e-4)
    assert torch.equal(ability.argmax(1), given.argmin(1))


@pytest.mark.parametrize("loss", [0.0, 0.1, 0.693147])
def test_equal_losses_give_a_uniform_target(loss):
    assert losses.expert_ability(torch.full((1, 5), loss), 0.1)[0].tolist() == pytest.approx([0.2] * 5)


def test_recasting_keeps_namesakes_and_copies_the_general_expert():
    model = SaMoE(nn.Identity(), [Head(4, 2, 0) for _ in range(3)], Head(4, 3, 0), Head(4, 3, 0))
    features = torch.randn(2, 4)
    before = model(features)
    recast(model, ["count", "negation", "other"], ["negation", "growth", "share", "general"])
    for old, new in zip(before, model(features), strict=True):
        assert torch.allclose(new, old[:, [1, 2, 2, 2]], atol=1e-6)
    assert len({expert.dense.weight.data_ptr() for expert in model.experts}) == 4
