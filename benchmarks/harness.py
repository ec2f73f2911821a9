"""Running FactDesk's own commands on a throwaway data folder."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from factdesk import paths
from factdesk.launcher.cli import database, set_up_django
from ml.checker import Checker
from ml.retrieval.passages import Shelf

MANAGE = [sys.executable, str(paths.ASSETS / "manage.py")]


@contextmanager
def throwaway_home() -> Iterator[Path]:
    os.environ.setdefault("FACTDESK_MODEL_STORE", str(paths.home() / "models"))
    os.environ.pop("DATABASE_URL", None)
    with TemporaryDirectory() as folder:
        os.environ["FACTDESK_HOME"] = folder
        manage("prepare_models")
        yield Path(folder)


def manage(*arguments: object) -> dict[str, float]:
    """The seconds until its first line, which for `ingest` says "searchable", and until its end; and peak memory."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-u", *MANAGE[1:], *map(str, arguments)], stdout=subprocess.PIPE)
    first_line, *_ = [time.perf_counter() - started for _ in process.stdout or []] or [0]
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments[0]} failed")
    return {"first_line": first_line, "seconds": time.perf_counter() - started, "peak_mb": usage.ru_maxrss / 1024}


@contextmanager
def server() -> Iterator[str]:
    """The link that creates the first admin."""
    with subprocess.Popen([*MANAGE, "up", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(link[1] for line in process.stdout or [] if (link := re.search(r"link: (\S+)", line)))
        finally:
            process.terminate()


@contextmanager
def in_process(collection: str) -> Iterator[tuple[Checker, list[Shelf]]]:
    """The desk's models, and one of its collections."""
    set_up_django()
    from factdesk.checks import engine
    from factdesk.corpus.collections import chosen_by_name

    with database():
        yield engine.checker(), engine.shelves_of(chosen_by_name([collection]))


def rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def report(step: str, **figures: object) -> None:
    rounded = {name: round(value, 3) if isinstance(value, float) else value for name, value in figures.items()}
    print(f"{step}: {json.dumps(rounded)}", flush=True)
