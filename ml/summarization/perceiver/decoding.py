"""Writing from the Perceiver's latents, and scoring what was written.

Transformers' `generate` is not used. A backbone's own settings, such as BART's beams and least length,
would make samples differ from the policy whose probabilities PPO reads.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from transformers import NoRepeatNGramLogitsProcessor

from ml.summarization.perceiver.hardware import device, mixed_precision
from ml.summarization.perceiver.model import Padded, Summarizer

# Long enough that a name can come twice, and short enough to break a loop.
NO_REPEAT = NoRepeatNGramLogitsProcessor(8)


def decode(model: Summarizer, latents: Padded, tokens: Tensor, **options: Any) -> Any:
    return model.text(
        encoder_outputs=(latents.values,), attention_mask=latents.mask, decoder_input_ids=tokens, **options
    )


def first_tokens(model: Summarizer, rows: int) -> Tensor:
    return torch.full((rows, 1), model.text.config.decoder_start_token_id, device=device())


def score(model: Summarizer, latents: Padded, summaries: Padded) -> tuple[Tensor, Tensor]:
    """Each token's log probability, and the critic's value of the state before it. Both are 0 for padding."""
    before = torch.cat([first_tokens(model, len(summaries.values)), summaries.values[:, :-1]], dim=1)
    with mixed_precision():
        output = decode(model, latents, before, use_cache=False, output_hidden_states=True)
    losses = nn.functional.cross_entropy(
        output.logits.flatten(0, 1).float(), summaries.values.flatten(), reduction="none"
    )
    # Detached, so that the critic's errors never move the policy.
    values = model.bridge.critic(output.decoder_hidden_states[-1].detach().float())[..., 0]
    return -losses.view_as(before) * summaries.mask, values * summaries.mask


@torch.no_grad()
def generate(model: Summarizer, latents: Padded, sample: bool = False) -> list[Tensor]:
    """Each row's tokens, with the one that ends it: the likeliest at each step, or drawn from the policy."""
    rows = torch.arange(len(latents.values), device=device())
    tokens, cache, finished = first_tokens(model, len(rows)), None, dict[int, Tensor]()
    with cast_once(model), mixed_precision():
        while len(rows):
            output = decode(model, latents, tokens[:, -1:], cache=cache, use_cache=True)
            logits, cache = output.logits[:, -1].float(), output.cache
            chosen = draw(logits) if sample else NO_REPEAT(tokens, logits).argmax(-1, keepdim=True)
            tokens = torch.cat([tokens, chosen], dim=1)
            ended = (chosen[:, 0] == model.tokenizer.eos_token_id) | (tokens.shape[1] > model.shape.longest)
            if ended.any():
                finished |= dict(zip(rows[ended].tolist(), tokens[ended, 1:], strict=True))
                left = (~ended).nonzero()[:, 0]
                rows, tokens, latents = rows[left], tokens[left], Padded(latents.values[left], latents.mask[left])
                cache.batch_select_indices(left)
    return [finished[row] for row in sorted(finished)]


def draw(logits: Tensor) -> Tensor:
    """One random number a row, where `multinomial` takes one for every word in the vocabulary."""
    bounds = logits.softmax(-1).cumsum(-1)
    return torch.searchsorted(bounds, torch.rand_like(bounds[:, -1:]) * bounds[:, -1:])


@contextmanager
def cast_once(model: nn.Module) -> Iterator[None]:
    """Autocast keeps its copy of a weight only if that wants a gradient, and would cast the rest for every token."""
    frozen = [weight for weight in model.parameters() if not weight.requires_grad]
    try:
        for weight in frozen:
            weight.requires_grad_(True)
        yield
    finally:
        for weight in frozen:
            weight.requires_grad_(False)


def as_text(model: Summarizer, summaries: Sequence[Tensor]) -> list[str]:
    return [" ".join(model.tokenizer.decode(tokens, skip_special_tokens=True).split()) for tokens in summaries]
