"""The studio in a real browser, and under many annotators at once."""

import json
import random
import time
import urllib.request
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live.desk import Desk
from tests.live.test_journeys import choose_password
from tests.samples import LINKED_PAGES, PASSWORD

NEI = "NOT ENOUGH INFO"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """Not the shared one, where a real collection would take the demo's place."""
    running = Desk(tmp_path_factory.mktemp("live") / "studio").start()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def token(desk):
    return desk.add_person("eve@example.org", "editor", "admin")


@pytest.fixture(scope="module")
def wiki(desk, tmp_path_factory):
    (path := tmp_path_factory.mktemp("wiki") / "wiki.jsonl").write_text(LINKED_PAGES)
    desk.manage("ingest", path, "--collection", "films").check_returncode()


@pytest.fixture
def make_project(desk, token, wiki, tmp_path):
    def make(name, claims, **settings):
        project = desk.call(
            token, "/api/projects/", {"name": name, "collection": "films", "has_practice": False} | settings
        )
        (path := tmp_path / "claims.csv").write_text("\n".join(["claim", *claims]))
        desk.manage("import_claims", path, "--project", name).check_returncode()
        return project["id"]

    return make


def accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def keys(page, *presses):
    for key in presses:
        page.keyboard.press(key)


def join(lead, browser, name):
    """Invites someone, and gives their own window."""
    lead.get_by_label("E-mail address").fill(f"{name}@example.org")
    lead.get_by_label("Name").fill(name.title())
    lead.get_by_role("button", name="Add", exact=True).click()
    window = browser.new_context().new_page()
    window.goto(lead.get_by_label("One-time link").input_value())
    choose_password(window)
    window.wait_for_url("**/projects/")
    lead.get_by_role("link", name="Back to the team").click()
    return window


def practise(page):
    for presses in (["3", "s", "Enter"], ["2", "r", "Enter"], ["2", "A", "s", "Enter"], ["n", "Enter"], ["x", "1"]):
        expect(page.locator("#kind")).to_contain_text("Practice")
        expect(page.locator("#claim")).to_be_visible()
        keys(page, *presses)
        expect(page.get_by_role("heading", name="That is right.")).to_be_visible()
        keys(page, "Enter")


def test_from_a_new_project_to_gold_that_scores(page, desk, wiki, chromium, tmp_path):
    page.get_by_role("link", name="Projects").click()
    page.get_by_label("Name").fill("Film facts")
    page.get_by_label("Collection").select_option(label="films")
    page.get_by_role("button", name="Create").click()
    page.get_by_role("link", name="Set-up").click()
    page.get_by_label("Labelled five ways").fill("100")
    page.get_by_label("By super-annotators").fill("0")
    accessible(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Add work").click()
    page.get_by_label("Number of sentences").fill("1")
    page.get_by_role("button", name="Sample").click()
    page.get_by_label("File of claims").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": "claim\nZoë Amari is a pilot.".encode()}
    )
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#uploads")).to_contain_text("1 added to label")
    page.get_by_role("link", name="Team", exact=True).click()
    wren, bo, cy = (join(page, chromium, name) for name in ("wren", "bo", "cy"))
    accessible(page)

    wren.get_by_role("link", name="Write claims").click()
    expect(wren.get_by_label("Claim 1")).to_be_focused()
    wren.keyboard.type("Zoë Amari is a cellist.\n\nZoë Amari is not Canadian.")
    expect(wren.get_by_text("gives the label away")).to_be_visible()
    accessible(wren)
    keys(wren, "F1")
    expect(wren.get_by_role("heading", name="The six mutations")).to_be_visible()
    keys(wren, "Escape", "Control+Enter", "Control+Enter")
    expect(wren.get_by_role("heading", name="Finished")).to_be_visible()

    # The writer's page is drawn at random, so the evidence is found by search.
    for window, flags in ((bo, False), (cy, True)):
        window.get_by_role("link", name="Label claims").click()
        practise(window)
        seen = set()
        while len(seen) < 3:
            expect(window.locator("#claim")).to_be_visible()
            seen.add(claim := window.locator("#claim").inner_text())
            keys(window, "/")
            window.keyboard.type("Amari cellist\n")
            expect(window.locator(".result").first).to_be_focused()
            keys(window, "Enter")
            expect(window.get_by_role("button", name="Close").first).to_be_visible()
            if "pilot" in claim:
                keys(window, *(["A", "r"] if flags else ["n"]))
                accessible(window)
            else:
                keys(window, "A", "r" if "not" in claim else "s")
            keys(window, "Enter")
        expect(window.get_by_role("heading", name="You have done all that you can")).to_be_visible()

    page.get_by_role("link", name="Dashboard").click()
    # They agree on two claims of three, and chance is 7/18.
    expect(page.locator("#quality")).to_contain_text("0.45 Fleiss’ kappa, on 3 claims")
    accessible(page)
    page.get_by_role("link", name="Start on the queue").click()
    expect(page.get_by_role("heading", name="Zoë Amari is a pilot.")).to_be_visible()
    accessible(page)
    keys(page, "n", "Enter")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    page.get_by_role("link", name="Export").click()
    expect(page.get_by_role("heading", name="3 labelled claims")).to_be_visible()
    accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)

    gold, predicted = tmp_path / "claims.jsonl", tmp_path / "predicted.jsonl"
    desk.manage("ingest", tmp_path / "wiki-pages.jsonl", "--collection", "exported").check_returncode()
    desk.manage("predict", gold, predicted, "--collection", "exported").check_returncode()
    assert sorted(json.loads(line)["label"] for line in gold.read_text().splitlines()) == [NEI, "REFUTES", "SUPPORTS"]
    scores = json.loads(desk.manage("score", gold, predicted).stdout)
    assert (scores["recall"], scores["fever_score"] > 0.6) == (1, True)
    for window in (wren, bo, cy):
        window.context.close()


def test_work_survives_a_reload_a_lost_connection_and_an_expired_login(page, desk, token, make_project):
    project = make_project("Stormy", [f"Tomas Weil made {n} films." for n in range(4)], five_way_share=0, super_share=0)
    desk.call(token, f"/api/projects/{project}/members/", {"email": "eve@example.org"})
    page.goto(f"{desk.url}/projects/{project}/label/")
    claim, groups = page.locator("#claim"), page.locator("#groups li")

    def labels():
        return Counter(
            row["label"] for row in desk.call(token, f"/api/projects/{project}/claims/")["results"] if row["label"]
        )

    expect(claim).to_be_visible()
    first = claim.inner_text()
    keys(page, "1", "s", "1", "s")
    expect(page.get_by_text("already made this group")).to_be_visible()
    page.reload()
    expect(claim).to_have_text(first)
    expect(groups).to_contain_text(["Supports"])

    expect(page.locator("#saving")).to_have_text("All saved")
    page.context.set_offline(True)
    keys(page, "Enter", "2", "r")
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    second = claim.inner_text()
    assert (second != first, labels()) == (True, {})
    page.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("All saved")
    assert labels() == {"SUPPORTS": 1}

    page.wait_for_load_state("networkidle")
    page.context.clear_cookies()
    keys(page, "Enter")
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("E-mail address").fill("eve@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    keys(page, "Enter")
    expect(claim).to_be_visible()
    assert labels() == {"SUPPORTS": 1, "REFUTES": 1}

    page.context.set_offline(True)
    keys(page, "u")
    assert claim.inner_text() == second
    keys(page, "z", "n", "Enter")
    page.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("All saved")
    assert labels() == {"SUPPORTS": 1, NEI: 1}


def test_fifty_annotators_at_once_lose_and_duplicate_nothing(desk, token, make_project):
    project = make_project(
        "Crowd", [f"Tomas Weil made {n} films." for n in range(200)], five_way_share=25, super_share=0
    )
    script = (
        "from factdesk.annotation.members import *; from factdesk.accounts.models import ApiToken\n"
        f"for n in range(50): print(ApiToken.issue(name='t', user=add_member(Project.objects.get(pk={project}),"
        " f'p{n}@example.org', 'P')[0].user)[1])"
    )
    tokens = desk.manage("shell", "-v0", "-c", script).stdout.split()
    wanted = desk.call(token, f"/api/projects/{project}/quality/")["work"]["label"]["wanted"]

    def annotate(number):
        """Every fifth walks away from what they hold, and a third of submissions are sent twice at once."""
        chance, sent, own = random.Random(number), [], tokens[number]
        while (answer := desk.call(own, f"/api/work/{project}/next/", {"duty": "label"}))["queue"] in (
            "open",
            "held by others",
        ):
            if not answer["tasks"]:
                time.sleep(0.3)
                continue
            if number % 5 == 0 and len(sent) == number % 3:
                break
            task, body = answer["tasks"][0], {"revision": 0, "work": {"verdict": NEI}}
            with ThreadPoolExecutor() as twice:
                replies = [
                    twice.submit(desk.call, own, f"/api/tasks/{task['id']}/submit/", body)
                    for _ in range(chance.choice([1, 1, 2]))
                ]
            [is_late] = {reply.result()["is_late"] for reply in replies}
            sent.append((task["id"], is_late))
        return sent

    with ThreadPoolExecutor(50) as pool, desk.database(autocommit=True) as database:
        running = [pool.submit(annotate, number) for number in range(50)]
        # Leases run out every two seconds, the busy ones' too.
        while not all(future.done() for future in running):
            time.sleep(2)
            held = database.execute("SELECT id FROM annotation_slot WHERE expires > now() AND NOT is_done").fetchall()
            for slot in held:
                database.execute("UPDATE annotation_slot SET expires = now() WHERE id = %s", slot)
    sent = [submission for future in running for submission in future.result()]

    request = urllib.request.Request(
        f"{desk.url}/api/projects/{project}/export/?file=answers.jsonl", headers={"Authorization": f"Bearer {token}"}
    )
    with urllib.request.urlopen(request) as response:
        answers = list(map(json.loads, response))
    assert sorted((row["annotation_id"], row["late"]) for row in answers) == sorted(sent)
    assert len({(row["id"], row["annotator"]) for row in answers}) == len(answers)
    per_claim = Counter(row["id"] for row in answers if not row["late"])
    assert (len(per_claim), per_claim.total(), set(per_claim.values())) == (200, wanted, {1, 5})
