"""Where things are kept. Read before Django starts, because the database has to be running first."""

import hashlib
import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
# Templates, static files and fixtures: beside the package in a checkout, inside it in a wheel.
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE
DEFAULT_HOME = PACKAGE.parent / "data" if IN_CHECKOUT else Path.home() / ".factdesk"


def home() -> Path:
    folder = Path(os.environ.get("FACTDESK_HOME") or DEFAULT_HOME).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_folder(name: str) -> Path:
    """Closed to other users even where the data folder itself was made open."""
    folder = home() / name
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def socket_folder() -> Path:
    # Not inside the data folder: a socket's path is limited to about 100 bytes.
    return Path("/tmp") / f"factdesk-{os.geteuid()}-{hashlib.sha256(bytes(home())).hexdigest()[:16]}"
