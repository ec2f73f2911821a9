"""PPO's formulas (Schulman et al. 2017). A row is a summary and a column a token; `mask` is false for padding."""

import torch
from torch import Tensor

CLIP = 0.2
# GAE's lambda. There is no discount, since a summary is judged only as a whole.
TRACE = 0.95


def against_others(scores: Tensor, samples: int) -> Tensor:
    """Each score less the mean of its claim's other samples.

    Claims differ in difficulty far more than one claim's summaries do, and a critic takes long to learn that.
    """
    grouped = scores.view(-1, samples)
    return (grouped - (grouped.sum(1, keepdim=True) - grouped) / (samples - 1)).flatten()


def token_rewards(scores: Tensor, policy: Tensor, reference: Tensor, mask: Tensor, kl_penalty: float) -> Tensor:
    """Equation 3.5. Each token pays for its share of the divergence, and the last one earns the score."""
    last = torch.arange(mask.shape[1], device=mask.device) == mask.sum(1, keepdim=True) - 1
    return (scores[:, None] * last - kl_penalty * (policy - reference)) * mask


def advantages(rewards: Tensor, values: Tensor, mask: Tensor, trace: float = TRACE) -> Tensor:
    """Generalised advantage estimation (Schulman et al. 2016)."""
    values = values * mask
    surprises = rewards + torch.nn.functional.pad(values[:, 1:], (0, 1)) - values
    found, later = torch.zeros_like(rewards), torch.zeros_like(rewards[:, 0])
    for at in reversed(range(rewards.shape[1])):
        found[:, at] = later = surprises[:, at] + trace * later
    return found * mask


def clipped_loss(new: Tensor, old: Tensor, advantage: Tensor, mask: Tensor) -> Tensor:
    """Nothing is gained by moving a token's probability more than `CLIP` from where it was when it was drawn."""
    ratio = (new - old).exp()
    return -torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)[mask].mean()
