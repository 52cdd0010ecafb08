"""The losses of the two stages (equations 10 to 13), each a mean over the batch."""

import torch
from torch import Tensor
from torch.nn import functional


def expert_losses(experts: Tensor, labels: Tensor) -> Tensor:
    """m: each expert's cross-entropy, from log-probabilities [batch, experts, classes]."""
    return -experts.float().take_along_dim(labels[:, None, None], -1).squeeze(-1)  # [batch, experts]


def verification_loss(losses: Tensor, manager: Tensor) -> Tensor:
    """L_V, equation 10."""
    return (manager.float().softmax(-1) * losses).sum(-1).mean()


def divergence(target: Tensor, scores: Tensor) -> Tensor:
    """D(target || softmax(scores)): L_M in equation 11 and L_S in equation 13."""
    return functional.kl_div(scores.float().log_softmax(-1), target, reduction="batchmean")


def stage1_loss(experts: Tensor, manager: Tensor, labels: Tensor, prior: Tensor, weight: float) -> Tensor:
    """L_V + λ L_M."""
    return verification_loss(expert_losses(experts, labels), manager) + weight * divergence(prior, manager)


def expert_ability(losses: Tensor, variance: float) -> Tensor:
    """a_E, equation 12. Experts whose losses are equal are equally able."""
    deviations = losses.double() - losses.double().mean(-1, keepdim=True)
    spread = deviations.square().mean(-1, keepdim=True)
    alpha = torch.where(spread > 0, (variance / spread).sqrt(), 0)
    return (-alpha * deviations).softmax(-1).float()  # [batch, experts]
