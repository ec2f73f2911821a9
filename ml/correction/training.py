"""Fine-tuning a T5 as the filler, with Transformers' trainer: on a CPU, or on however many GPUs there are."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

import torch
from transformers import AutoTokenizer, DataCollatorForSeq2Seq, T5ForConditionalGeneration, Trainer, TrainingArguments

from ml.correction.examples import Example
from ml.runtime.runs import reserve
from ml.runtime.spec import ModelError, digest

MAX_SOURCE, MAX_TARGET = 256, 32


@dataclass(frozen=True)
class Recipe:
    model: str
    epochs: int = 1
    batch: int = 16
    learning_rate: float = 3e-4
    seed: int = 0


def train(examples: Sequence[Example], recipe: Recipe, folder: Path, checkpoint_every: int) -> float:
    """Carries on from the folder's last whole checkpoint, if any. Gives the mean loss of the last steps."""
    checkpoints = folder / "checkpoints"
    try:
        tokenizer = AutoTokenizer.from_pretrained(recipe.model, truncation_side="left")
        model = T5ForConditionalGeneration.from_pretrained(recipe.model, dtype=torch.float32)
    except Exception as error:  # The hub client and the loaders share no base class.
        raise ModelError(f"Could not load {recipe.model} as a T5: {str(error).strip().splitlines()[0]}") from error
    reserve(folder, asdict(recipe) | {"examples": len(examples), "digest": digest(examples)})
    # Cut from the left, where the evidence is, so that the claim stays whole.
    sources = tokenizer([e.source for e in examples], truncation=True, max_length=MAX_SOURCE).input_ids
    targets = tokenizer([e.target for e in examples]).input_ids
    arguments = TrainingArguments(
        output_dir=str(checkpoints),
        num_train_epochs=recipe.epochs,
        per_device_train_batch_size=recipe.batch,
        learning_rate=recipe.learning_rate,
        seed=recipe.seed,
        train_sampling_strategy="group_by_length",
        bf16=torch.cuda.is_available() and torch.cuda.is_bf16_supported(),
        dataloader_pin_memory=torch.cuda.is_available(),
        logging_steps=checkpoint_every,
        save_steps=checkpoint_every,
        save_total_limit=2,
        report_to="none",
    )
    rows = [
        {"input_ids": source, "labels": target[:MAX_TARGET]} for source, target in zip(sources, targets, strict=True)
    ]
    trainer = Trainer(model, arguments, DataCollatorForSeq2Seq(tokenizer, model), rows)
    trainer.train(resume_from_checkpoint=last_checkpoint(checkpoints))
    trainer.save_model(str(folder))
    tokenizer.save_pretrained(folder)
    shutil.rmtree(checkpoints, ignore_errors=True)
    history = trainer.state.log_history
    return fmean([entry["loss"] for entry in history if "loss" in entry][-3:] or [history[-1]["train_loss"]])


def last_checkpoint(checkpoints: Path) -> str | None:
    """The trainer's state is written last, so a checkpoint that was cut short has none."""
    whole = [state.parent for state in checkpoints.glob("*/trainer_state.json") if state.read_text().endswith("}\n")]
    return max(map(str, whole), key=lambda name: int(name.rpartition("-")[2]), default=None)
