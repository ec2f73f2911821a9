"""Every address here is a server that the test has started on loopback."""

import gzip
import time

import pytest

from factdesk.corpus.intakes import add_sources
from factdesk.corpus.models import Version
from factdesk.corpus.outside import http
from factdesk.corpus.outside.http import Client, OutsideError
from tests.files import article, pdf, png


@pytest.fixture
def fetch(papers, journalist, work):
    def run(url):
        [intake] = add_sources(papers, journalist, url=url)
        work()
        intake.refresh_from_db()
        return intake

    return run


@pytest.fixture
def get(site):
    return lambda path, **options: Client(frozenset([site.host])).get(site.url + path, **options)


def test_a_page_is_kept_as_a_dated_snapshot_with_its_images(site, private_site, fetch):
    figures = (
        f'<figure><img src="quay.png"><figcaption>The quay</figcaption></figure><img src="{private_site.url}/a.png">'
    )
    page = article("Ferry record", "The ferry carried 9,100 cars.", figure=figures)
    site.routes = {"/short": (302, {"Location": "/news/ferry"}, b""), "/news/ferry": page, "/news/quay.png": png()}
    assert fetch(f"{site.url}/short#top").outcome == "1 added"
    version = Version.objects.get(title="Ferry record")
    assert (version.url, version.author, str(version.published)) == (
        f"{site.url}/news/ferry",
        "Mina Holt",
        "2026-03-04",
    )
    assert (version.document.collection.files_folder / version.original_sha256).read_bytes() == page
    assert [image.caption for image in version.images.all()] == ["The quay"]
    assert site.requests[0].headers["User-Agent"].startswith("FactDesk/")
    assert private_site.requests == []

    assert fetch(f"{site.url}/short").outcome == "1 already there"
    site.routes["/news/ferry"] = page.replace(b"9,100", b"8,100")
    assert fetch(f"{site.url}/short").outcome == "1 updated"


def test_a_file_is_read_by_the_type_that_the_server_gives(site, fetch):
    site.routes["/download.aspx"] = (200, {"Content-Type": "application/pdf"}, pdf(["The quay is new."]))
    fetch(f"{site.url}/download.aspx?id=4")
    assert Version.objects.latest("pk").sentences.get().place == "page 1"


def test_a_bare_download_and_a_charset_given_only_by_the_server(site, fetch):
    site.routes["/dl"] = (200, {"Content-Type": "application/octet-stream"}, pdf(["The quay is new."]))
    page = (
        article("Port", "It is in 東京.", figure='<img src="http://[image]/a.png">')
        .decode()
        .replace('charset="utf-8"', "")
    )
    site.routes["/jp"] = (200, {"Content-Type": "text/html; charset=Shift_JIS"}, page.encode("shift_jis"))
    assert [fetch(site.url + path).outcome for path in ("/dl", "/jp")] == ["1 added"] * 2
    assert Version.objects.latest("pk").sentences.filter(text="It is in 東京.").exists()


def test_a_local_address_is_refused_however_it_is_reached(site, private_site, fetch):
    port = private_site.server_port
    site.routes["/away"] = (301, {"Location": private_site.url}, b"")
    for url in [
        private_site.url,
        f"http://localhost:{port}/",
        f"http://{site.host}@127.0.0.1:{port}/",
        f"{site.url}/away",
    ]:
        intake = fetch(url)
        assert intake.state == "failed"
        assert "private or local address" in intake.problems[0]
    assert private_site.requests == []


def drip():
    for _ in range(40):
        time.sleep(0.05)
        yield b"."


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, b""), "error 404"),
        ((302, {"Location": "/a"}, b""), "redirects more than 5 times"),
        ((302, {"Location": "gopher:x"}, b""), "not a web address"),
        ((200, {"Content-Length": "9" * 12}, b""), "more than the limit"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(3 * 2**20))), "more than the limit"),
        ((200, {"Content-Length": "100"}, b"half"), "broke off"),
        (lambda request: (200, {}, drip()), "took too long"),
        ((429, {"Retry-After": "3600"}, b""), "asks for a pause of 3,600 seconds"),
        ((429, {"Retry-After": "0"}, b""), "too busy"),
    ],
    ids=range(9),
)
def test_a_fetch_that_goes_wrong_names_the_cause(site, get, monkeypatch, reply, cause):
    monkeypatch.setattr(http, "MAX_BYTES", 2**20)
    monkeypatch.setattr(http, "paused_until", {})
    site.routes["/a"] = reply
    with pytest.raises(OutsideError, match=cause):
        get("/a", seconds=1)


def test_a_short_pause_is_waited_out_and_a_long_one_is_remembered(site, get, monkeypatch):
    monkeypatch.setattr(http, "paused_until", {})
    replies = iter(
        [(429, {"Retry-After": "1"}, b""), b"ok", (503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, b"")]
    )
    asked = []
    site.routes["/a"] = lambda request: asked.append(time.monotonic()) or next(replies)
    assert get("/a").body == b"ok"
    assert asked[1] - asked[0] >= 1
    for _ in range(2):
        with pytest.raises(OutsideError, match="asks for a pause"):
            get("/a")
    assert len(asked) == 3
