"""The reward and PPO's formulas, against values worked out by hand."""

import math

import numpy as np
import pytest
import torch
from torch import tensor

from factdesk.common.model_specs import verifier_specs
from ml.labels import Label
from ml.runtime.model import load_model
from ml.summarization.perceiver.decoding import draw
from ml.summarization.perceiver.objectives import advantages, against_others, clipped_loss, token_rewards
from ml.summarization.perceiver.recipe import Recipe
from ml.summarization.perceiver.reward import entailment_reward, judge
from ml.verification.verifier import Verifier

MASK = tensor([[True, True, True], [True, True, False]])


def test_the_reward_is_the_true_labels_chance_less_half_of_the_others():
    chances = np.array([[0.7, 0.2, 0.1]] * 3 + [[1, 0, 0]] * 2)
    labels = [Label.SUPPORTS, Label.REFUTES, Label.NOT_ENOUGH_INFO, Label.SUPPORTS, Label.REFUTES]
    assert entailment_reward(chances, labels) == pytest.approx([0.55, -0.2, -0.35, 1, -0.5])


def test_only_the_summary_that_settles_the_claim_is_rewarded():
    claim, settles = "Orla is in Peru.", "Orla is a town in Wales."
    summaries = [settles, claim, "", settles]
    chances = judge(Verifier(load_model(verifier_specs()[0])), [claim] * 4, summaries)
    rewards = entailment_reward(chances, [Label.REFUTES] * 4)
    assert rewards[0] == rewards[3] > 0.9
    assert rewards[1] < -0.45
    assert rewards[2] < rewards[0]


def test_each_token_pays_a_fifth_of_its_divergence_and_the_last_earns_the_score():
    policy, reference = tensor([[-1.0, -2, -1], [-1, -1, -9]]), tensor([[-2.0, -1, -1], [-1, -4, 0]])
    rewards = token_rewards(tensor([1, -0.5]), policy, reference, MASK, Recipe.kl_penalty)
    torch.testing.assert_close(rewards, tensor([[-0.2, 0.2, 1], [0, -1.1, 0]]))


def test_a_score_is_compared_with_the_same_claims_other_samples():
    assert against_others(tensor([1.0, 0, 0.5, 1, 1, 1]), 3).tolist() == [0.75, -0.75, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("trace", "expected"),
    [
        (0, [[-0.25, 0.5, 0.25], [1.5, -1, 0]]),
        (0.5, [[0.0625, 0.625, 0.25], [1, -1, 0]]),
        (1, [[0.5, 0.75, 0.25], [0.5, -1, 0]]),
    ],
)
def test_advantages_run_from_one_steps_surprise_to_the_whole_return_less_the_value(trace, expected):
    rewards, values = tensor([[0.0, 0, 1], [1, -0.5, 0]]), tensor([[0.5, 0.25, 0.75], [0, 0.5, 99]])
    assert advantages(rewards, values, MASK, trace).tolist() == expected


def test_the_loss_stops_rewarding_a_step_past_the_clip_but_never_stops_punishing_one():
    new = tensor([[1.5, 0.5, 1.1], [1.5, 0.5, 7]]).log().requires_grad_()
    loss = clipped_loss(new, torch.zeros(2, 3), tensor([[1.0, 1, 2], [-1, -1, 5]]), MASK)
    assert loss.item() == pytest.approx(-(1.2 + 0.5 + 2.2 - 1.5 - 0.8) / 5)
    loss.backward()
    torch.testing.assert_close(new.grad * 5, tensor([[0, -0.5, -2.2], [1.5, 0, 0]]))


def test_tokens_are_drawn_as_often_as_the_policy_says():
    torch.manual_seed(0)
    drawn = draw(tensor([-math.inf, math.log(1), math.log(3), -math.inf]).expand(10_000, 4))
    assert (drawn.flatten().bincount(minlength=4) / 10_000).tolist() == pytest.approx([0, 0.25, 0.75, 0], abs=0.015)
