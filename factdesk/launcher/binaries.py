"""Finding PostgreSQL's programs on this machine, or fetching them from conda-forge."""

import asyncio
import glob
import logging
import os
import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

from factdesk.launcher.errors import LaunchError

logger = logging.getLogger(__name__)

OLDEST = 14
FETCHED = 17
SYSTEM_FOLDERS = [
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
]


def find_binaries(major: int | None) -> Path:
    """The folder of programs for data written by that major version, or for new data."""
    installed = system_binaries()
    major = major or max((version for version in installed if version >= OLDEST), default=FETCHED)
    return installed.get(major) or fetch(major)


def system_binaries() -> dict[int, Path]:
    folders = [Path(folder) for pattern in SYSTEM_FOLDERS for folder in glob.glob(pattern)]
    if on_path := shutil.which("postgres"):
        folders.insert(0, Path(on_path).resolve().parent)
    found = {}
    for folder in folders:
        if (folder / "initdb").exists() and (folder / "postgres").exists():
            banner = subprocess.run([folder / "postgres", "--version"], capture_output=True, text=True).stdout
            if version := re.search(r"\d+", banner):
                found[int(version[0])] = folder
    return found


def download_folder() -> Path:
    # Root runs PostgreSQL as another user, who cannot see into root's home.
    if os.geteuid() == 0:
        return Path("/var/cache/factdesk")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "factdesk"


def fetch(major: int) -> Path:
    prefix = download_folder() / f"postgresql-{major}"
    finished = prefix / "finished"
    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not finished.exists():
                logger.info("Fetching PostgreSQL %s (once only)", major)
                asyncio.run(install(major, prefix))
                finished.touch()
    except Exception as error:  # rattler's errors share no base class.
        cause = str(error).strip().partition("\n")[0]
        raise LaunchError(
            f"Could not fetch PostgreSQL {major} ({cause}). Check the network, install it, or set DATABASE_URL."
        ) from error
    finally:
        os.umask(umask)
    return prefix / "bin"


async def install(major: int, prefix: Path) -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], [f"postgresql {major}.*"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, prefix, show_progress=os.isatty(2))
