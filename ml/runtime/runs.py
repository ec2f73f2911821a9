"""The folder that a training run writes to."""

import json
from pathlib import Path

from ml.runtime.spec import ModelError

RECORD = "training.json"


def reserve(folder: Path, record: dict[str, object]) -> None:
    """Never over a finished model, someone's files, or another run's checkpoints."""
    if folder.is_dir() and any(folder.iterdir()):
        if not (folder / RECORD).exists() or not (folder / "checkpoints").is_dir():
            raise ModelError(f"{folder} is not empty. Choose a new folder.")
        if json.loads((folder / RECORD).read_text()) != record:
            raise ModelError(f"{folder} holds a run with other data or settings. Repeat those, or choose a new folder.")
    (folder / "checkpoints").mkdir(parents=True, exist_ok=True)
    (folder / RECORD).write_text(json.dumps(record, indent=2))
