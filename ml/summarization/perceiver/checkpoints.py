"""Keeping a stage's progress, in such a way that being killed at any moment leaves the last whole copy."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from torch import nn
from torch.optim import Optimizer

History = list[dict[str, float]]


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A file or folder to write, which takes its real name only when it is complete."""
    partial = path.with_name(f"{path.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    yield partial
    for file in [partial, *partial.rglob("*")]:
        if file.is_file():
            with file.open("rb") as written:
                os.fsync(written.fileno())
    partial.replace(path)


def keep(file: Path, model: nn.Module, optimizer: Optimizer, history: History) -> None:
    moving = {name: weight.detach() for name, weight in model.named_parameters() if weight.requires_grad}
    # Given a stream, torch lets a full disk be reported as what it is.
    with written_whole(file) as partial, partial.open("wb") as stream:
        torch.save({"weights": moving, "optimizer": optimizer.state_dict(), "history": history}, stream)


def restore(file: Path, model: nn.Module, optimizer: Optimizer) -> History:
    """The figures of the steps already taken, one entry each."""
    if not file.exists():
        return []
    state = torch.load(file, map_location="cpu")
    model.load_state_dict(state["weights"], strict=False)
    optimizer.load_state_dict(state["optimizer"])
    return state["history"]
