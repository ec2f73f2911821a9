"""Servers on loopback for the tests to fetch from: a scripted site, and a real MediaWiki."""

import http.server
import json
import os
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.live.desk import eventually

MEDIAWIKI = Path("/usr/share/mediawiki")
WIKI_PAGES = {
    "Kestrel Ferry": (
        "{{Infobox ship|launched={{start date|1998|6|2}}|image=Ferry.jpg}}\n"
        "The '''Kestrel Ferry''' is a car ferry on the [[River Orla]].<ref>A footnote.</ref> "
        "It is {{convert|42|m|ft}} long.\n\nThe Kestrel Ferry carried over 9,000 cars in 2025, a record."
    ),
    "Old Kestrel": "#REDIRECT [[Kestrel Ferry]]",
    "Tane Hills": "The '''Tane Hills''' are a range where otters and buzzards breed.",
}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        request = SimpleNamespace(path=address.path, query=dict(parse_qsl(address.query)), headers=self.headers)
        self.server.requests.append(request)
        reply = self.server.routes.get(address.path, (404, {}, b""))
        reply = reply(request) if callable(reply) else reply
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        with suppress(OSError):
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def scripted_site():
    """`routes` maps a path to a body, a (status, headers, body), or a function of the request that gives either."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.requests, server.host = {}, [], f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def real_mediawiki(folder):
    """The address of its api.php."""
    if not (shutil.which("php") and MEDIAWIKI.is_dir()):
        pytest.skip("These tests need a real MediaWiki: apt install mediawiki php-cli php-sqlite3.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, environment = f"http://127.0.0.1:{port}", os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)

    database = ["--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}"]
    maintain(
        "install.php", *database, f"--server={url}", "--scriptpath=", "--pass=only-for-tests", "Test wiki", "Admin"
    )
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write("\n$wgPingback = false;\n$wgUseInstantCommons = false;\n")
    for title, text in WIKI_PAGES.items():
        (folder / f"{title}.txt").write_text(text)
    maintain("importTextFiles.php", *folder.glob("*.txt"))
    maintain("rebuildtextindex.php")
    command = ["php", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: listening(port))
            yield f"{url}/api.php"
        finally:
            process.terminate()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
