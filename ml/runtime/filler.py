"""A T5 that fills a blank only with words that it is offered.

Its input is a pair: the prompt, which it reads, and a pool of text, which it does not. It scores runs of the pool's
tokens as the answer. That takes two passes of the decoder, where writing freely would take one for every token.
"""

from pathlib import Path
from typing import Any

import torch
from tokenizers.processors import TemplateProcessing
from torch import Tensor, nn
from transformers import AutoTokenizer, T5ForConditionalGeneration

from ml.runtime.spec import LONGEST_FILL, MAX_TOKENS

# Runs are followed from only the likeliest few first tokens.
STARTS = 8


class Filler(nn.Module):
    """Gives the probability of each run, by its start in the pool and its length. The pool's first is always scored."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.model: Any = T5ForConditionalGeneration.from_pretrained(source, dtype=torch.float32)
        self.tokenizer: Any = AutoTokenizer.from_pretrained(source)
        end, blank, next_blank = self.tokenizer.convert_tokens_to_ids(["</s>", "<extra_id_0>", "<extra_id_1>"])
        self.tokenizer.backend_tokenizer.post_processor = TemplateProcessing(
            single="$A </s>", pair="$A:0 </s>:0 $B:1", special_tokens=[("</s>", end)]
        )
        self.labels: list[str] = []
        self.max_tokens = MAX_TOKENS
        self.lead, self.ends = [self.model.config.decoder_start_token_id, blank], [next_blank, end]

    def forward(self, ids: Tensor, types: Tensor, mask: Tensor | None = None) -> Tensor:
        if mask is None:
            return self.score(ids[0], types[0])[None]
        return torch.stack([self.score(i[m == 1], t[m == 1]) for i, t, m in zip(ids, types, mask, strict=True)])

    def score(self, ids: Tensor, types: Tensor) -> Tensor:
        split = (types == 0).sum()
        pool = torch.cat([ids[split:], ids.new_zeros(STARTS + LONGEST_FILL)])
        read = self.run(self.model.encoder, ids[:split][None])
        crosses = [block.layer[1].EncDecAttention for block in self.model.decoder.block]
        memory = [(heads(cross, cross.k(read)), heads(cross, cross.v(read))) for cross in crosses]
        lead = ids.new_tensor([self.lead])
        first = self.next_tokens(lead, memory)[0, -1]
        starts = torch.cat([ids.new_zeros(1), first[pool[1:-LONGEST_FILL]].topk(STARTS - 1).indices + 1])
        runs = pool[starts[:, None] + torch.arange(LONGEST_FILL, device=ids.device)]
        odds = self.next_tokens(torch.cat([lead.expand(STARTS, -1), runs], 1), memory)[:, len(self.lead) - 1 :]
        totals = odds[:, :-1].gather(2, runs[..., None])[..., 0].cumsum(1) + odds[:, 1:, self.ends].logsumexp(-1)
        return totals.new_zeros(MAX_TOKENS + STARTS, LONGEST_FILL).index_copy(0, starts, totals.exp()).flatten()

    def next_tokens(self, ids: Tensor, memory: list[tuple[Tensor, Tensor]]) -> Tensor:
        states = self.run(self.model.decoder, ids, memory)
        scale = self.model.model_dim**-0.5 if self.model.config.scale_decoder_outputs else 1
        return self.model.lm_head(states * scale).float().log_softmax(-1)

    def run(self, stack: Any, ids: Tensor, memory: list[tuple[Tensor, Tensor]] | None = None) -> Tensor:
        """Transformers' own pass would project the prompt again for every run."""
        states, length = stack.embed_tokens(ids), ids.shape[1]
        bias = stack.block[0].layer[0].SelfAttention.compute_bias(length, length)
        if memory:
            bias = bias + torch.full_like(bias, -1e4).triu(1)
        for number, block in enumerate(stack.block):
            own, normed = block.layer[0].SelfAttention, block.layer[0].layer_norm(states)
            states = states + attend(own, normed, heads(own, own.k(normed)), heads(own, own.v(normed)), bias)
            if memory:
                cross = block.layer[1]
                states = states + attend(cross.EncDecAttention, cross.layer_norm(states), *memory[number])
            states = block.layer[-1](states)
        return stack.final_layer_norm(states)

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


def heads(attention: Any, states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], -1, attention.n_heads, attention.key_value_proj_dim).transpose(1, 2)


def attend(attention: Any, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor | float = 0.0) -> Tensor:
    weights = (heads(attention, attention.q(states)) @ keys.transpose(2, 3) + bias).softmax(-1)
    return attention.o((weights @ values).transpose(1, 2).flatten(2))
