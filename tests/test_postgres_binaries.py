import pytest

from factdesk.launcher import binaries
from factdesk.launcher.errors import LaunchError


def test_a_failed_postgresql_download_is_one_line(monkeypatch, tmp_path):
    async def offline(major, prefix):
        raise OSError("no route\nand much detail")

    monkeypatch.setattr(binaries, "download_folder", lambda: tmp_path)
    monkeypatch.setattr(binaries, "install", offline)
    with pytest.raises(LaunchError, match=r"^Could not fetch PostgreSQL 99 \(no route\)\. Check the network"):
        binaries.find_binaries(99)
