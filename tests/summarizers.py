"""Tiny summarisers: a BART and a DINOv2 built from their configurations, and really trained, in a few seconds."""

import torch
from tokenizers import ByteLevelBPETokenizer, processors
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    BitImageProcessorPil,
    Dinov2Config,
    Dinov2Model,
    PreTrainedTokenizerFast,
)

from ml.labels import Label
from ml.summarization.perceiver.examples import Example
from ml.summarization.perceiver.recipe import Recipe
from ml.summarization.perceiver.training import Run

PIER = "Orla has a pier."
EXAMPLES = [Example("Orla has no pier.", (f"Orla is a town in Wales. {PIER}",), (), PIER, Label.REFUTES)]
SPECIAL = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}


def tiny_text_model(folder, examples=EXAMPLES):
    """Untrained. It can spell any text, and has whole tokens for the examples' words."""
    pieces = ByteLevelBPETokenizer()
    texts = [text for example in examples for text in (example.claim, example.summary, *example.documents)]
    pieces.train_from_iterator(texts, 1000, 1, show_progress=False, special_tokens=list(SPECIAL.values()))
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, **SPECIAL)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    both = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    torch.manual_seed(0)
    config = BartConfig(vocab_size=len(tokenizer), d_model=64, init_std=0.1, **both)
    BartForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def tiny_image_model(folder):
    torch.manual_seed(0)
    config = Dinov2Config(hidden_size=16, num_hidden_layers=1, num_attention_heads=2, image_size=32, patch_size=8)
    Dinov2Model(config).save_pretrained(folder)
    BitImageProcessorPil(size={"shortest_edge": 32}, crop_size=32).save_pretrained(folder)
    return str(folder)


def tiny_summarizer(folder, examples=EXAMPLES, steps=60):
    """The folder of a checkpoint that has learnt the examples by heart. With one, it writes that whatever it reads."""
    backbones = tiny_text_model(folder / "bart", examples), tiny_image_model(folder / "dino")
    supervised = {"epochs": steps, "batch": len(examples), "learning_rate": 3e-3}
    recipe = Recipe(*backbones, **supervised, perceiver_steps=0, end_to_end_steps=0)
    Run(examples, recipe, folder / "summarizer").train(checkpoint_every=steps)
    return folder / "summarizer"
