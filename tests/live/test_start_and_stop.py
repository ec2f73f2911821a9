import os
import socket
import urllib.request
from urllib.parse import quote

from tests.live.desk import Desk, alive, eventually


def last_line(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr.splitlines()[-1]


def test_ctrl_c_leaves_nothing_and_the_next_start_asks_nobody(fresh, private_site):
    fresh.start()
    assert urllib.request.urlopen(f"{fresh.url}/healthz").status == 200
    assert "already running" in last_line(fresh.manage("up", "--port", "0"))
    assert fresh.manage("demo", "remove").returncode == 0
    started = fresh.descendants()
    assert {process.name() for process in started} >= {"postgres"}
    assert fresh.stop() == 0
    assert alive(started) == []
    assert "Traceback" not in fresh.output

    fresh.environment["HF_ENDPOINT"] = private_site.url
    with fresh.start().database() as database:
        assert database.execute("SELECT count(*) FROM corpus_collection WHERE NOT removed").fetchone() == (0,)
    assert private_site.requests == []


def test_after_a_power_cut_the_stale_lock_gets_one_line(fresh):
    started = fresh.start().descendants()
    for process in [fresh.process, *started]:
        process.kill()
    eventually(lambda: not alive(started))
    # The dead server's process id has since gone to another program.
    lock = fresh.home / "postgres/postmaster.pid"
    lock.write_text(f"{os.getpid()}\n" + lock.read_text().partition("\n")[2])
    assert fresh.start().output.count("stale database lock") == 1
    with fresh.database() as database:
        assert database.execute("SELECT count(*) FROM checks_claim").fetchone() == (7,)


def test_the_children_do_not_outlive_a_killed_supervisor(fresh):
    children = [process for process in fresh.start().descendants() if process.name() != "postgres"]
    fresh.process.kill()
    eventually(lambda: not alive(children))
    # The next command takes the database over, and stops it.
    assert fresh.manage("demo", "remove").returncode == 0
    assert not (fresh.home / "postgres/postmaster.pid").exists()


def test_a_busy_port_gets_one_line(fresh):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert last_line(fresh.manage("up", "--port", port)).startswith(f"Port {port} is in use")


def test_a_failed_model_download_gets_one_line(fresh, private_site, tmp_path):
    nothing_cached = {"HF_HUB_CACHE": str(tmp_path / "hub"), "FACTDESK_MODEL_STORE": str(tmp_path / "models")}
    result = fresh.manage("up", "--port", "0", HF_ENDPOINT=private_site.url, **nothing_cached)
    assert last_line(result).startswith("Could not fetch the model cross-encoder/")
    assert not (fresh.home / "postgres/postmaster.pid").exists()


def test_database_url_replaces_the_embedded_server(desk, tmp_path):
    with desk.database(autocommit=True) as database:
        database.execute("CREATE DATABASE elsewhere")
        url = f"postgres://factdesk@{quote(database.info.host, safe='')}/elsewhere"
    other = Desk(tmp_path / "other", DATABASE_URL=url)
    assert other.manage("demo", "load").returncode == 0
    assert not (other.home / "postgres").exists()
    assert "database is not usable" in last_line(other.manage("demo", "load", DATABASE_URL=f"{url}-missing"))
    assert "must look like" in last_line(other.manage("demo", "load", DATABASE_URL="sqlite:///a.db"))
