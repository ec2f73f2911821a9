"""One step of each kind of training."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.optim import Optimizer

from ml.summarization.perceiver.decoding import as_text, generate, score
from ml.summarization.perceiver.examples import Example
from ml.summarization.perceiver.inputs import Inputs
from ml.summarization.perceiver.model import Padded, Summarizer
from ml.summarization.perceiver.objectives import advantages, against_others, clipped_loss, token_rewards
from ml.summarization.perceiver.reward import entailment_reward, judge
from ml.verification.verifier import Verifier

# How often PPO learns from each set of samples.
PASSES = 2
CRITIC_WEIGHT = 0.5

Batch = Sequence[tuple[Example, Inputs]]


def halves(batch: Batch) -> list[Batch]:
    """The short examples and the long ones, so that little is padded."""
    ordered = sorted(batch, key=lambda row: row[1].size)
    middle = len(ordered) // 2
    return [half for half in (ordered[:middle], ordered[middle:]) if half]


def descend(optimizer: Optimizer) -> None:
    weights = [weight for group in optimizer.param_groups for weight in group["params"]]
    if not torch.nn.utils.clip_grad_norm_(weights, 1.0).isfinite():
        raise FloatingPointError
    optimizer.step()
    optimizer.zero_grad()


def supervised_step(model: Summarizer, optimizer: Optimizer, batch: Batch) -> dict[str, float]:
    """Equation 3.3: cross-entropy against the given summaries."""
    parts = halves(batch)
    wanted = [targets(model, [example.summary for example, _ in part]) for part in parts]
    tokens, total = sum(int(summaries.mask.sum()) for summaries in wanted), 0.0
    for part, summaries in zip(parts, wanted, strict=True):
        loss = -score(model, model([inputs for _, inputs in part]), summaries)[0].sum() / tokens
        loss.backward()
        total += loss.item()
    descend(optimizer)
    return {"loss": total}


def targets(model: Summarizer, summaries: list[str]) -> Padded:
    rows = model.tokenizer(text_target=summaries, truncation=True, max_length=model.shape.longest).input_ids
    return Padded.of([torch.tensor(row) for row in rows])


class Rollout(NamedTuple):
    inputs: list[Inputs]
    summaries: Padded
    log_chances: Tensor
    advantages: Tensor
    returns: Tensor
    scores: list[float]
    divergences: list[float]


@dataclass(frozen=True)
class Ppo:
    """`reference` is the supervised summariser, from which the policy is penalised for straying."""

    reference: Summarizer
    verifier: Verifier
    samples: int
    kl_penalty: float

    def __call__(self, model: Summarizer, optimizer: Optimizer, batch: Batch) -> dict[str, float]:
        rollouts = [self.roll_out(model, part) for part in halves(batch)]
        drawn = torch.cat([rollout.advantages[rollout.summaries.mask] for rollout in rollouts])
        # Without a floor, a batch whose samples all score alike would have its rounding errors magnified.
        centre, spread = drawn.mean(), drawn.std().clamp(min=0.05)
        for rollout in rollouts * PASSES:
            mask = rollout.summaries.mask
            log_chances, values = score(model, model(rollout.inputs).repeated(self.samples), rollout.summaries)
            loss = clipped_loss(log_chances, rollout.log_chances, (rollout.advantages - centre) / spread, mask)
            (loss + CRITIC_WEIGHT * (values - rollout.returns)[mask].square().mean()).backward()
            descend(optimizer)
        return {
            "reward": fmean(value for rollout in rollouts for value in rollout.scores),
            "kl": fmean(value for rollout in rollouts for value in rollout.divergences),
        }

    @torch.no_grad()
    def roll_out(self, model: Summarizer, batch: Batch) -> Rollout:
        inputs = [inputs for _, inputs in batch]
        examples = [example for example, _ in batch for _ in range(self.samples)]
        latents = model(inputs).repeated(self.samples)
        drawn = generate(model, latents, sample=True)
        chances = judge(self.verifier, [example.claim for example in examples], as_text(model, drawn))
        scores = entailment_reward(chances, [example.label for example in examples]).tolist()
        summaries = Padded.of(drawn)
        policy, values = score(model, latents, summaries)
        reference, _ = score(self.reference, self.reference(inputs).repeated(self.samples), summaries)
        relative = against_others(policy.new_tensor(scores), self.samples)
        rewards = token_rewards(relative, policy, reference, summaries.mask, self.kl_penalty)
        gains = advantages(rewards, values, summaries.mask)
        return Rollout(inputs, summaries, policy, gains, gains + values, scores, (policy - reference).sum(1).tolist())
