import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.samples import PASSWORD


def choose_password(page):
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    page.keyboard.press("Enter")


def enter_claim(page, text):
    page.get_by_label("Check a claim").fill(text)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/claims/\d+/"))


def test_from_the_first_start_to_a_colleagues_verdict(fresh, tab):
    tab.goto(fresh.start().setup_link)
    tab.get_by_label("Your name").fill("Ada")
    tab.get_by_label("E-mail address").fill("ada@example.org")
    choose_password(tab)
    expect(tab.get_by_text("Sources disagree")).to_be_visible()

    tab.get_by_role("link", name="People", exact=True).click()
    tab.get_by_role("link", name="Invite someone").click()
    tab.get_by_label("Name").fill("Jo")
    tab.get_by_label("E-mail address").fill("jo@example.org")
    tab.get_by_role("button", name="Make their link").click()
    link = tab.get_by_label("One-time link").input_value()
    tab.get_by_role("button", name="Sign out").click()
    tab.goto(link)
    choose_password(tab)

    enter_claim(tab, "Harrowmere has an airport.")
    expect(tab.locator("#suggestion")).to_contain_text("Evidence contradicts this")
    deciding = tab.locator(".evidence.deciding").first
    expect(deciding).to_contain_text("The town has no airport.")
    deciding.get_by_text("In context").click()
    expect(deciding).to_contain_text("railway station opened in 1868")
    tab.get_by_label("Contradicted").check()
    tab.get_by_label("Note").fill("The town guide is clear.")
    tab.get_by_role("button", name="Record verdict").click()
    expect(tab.locator(".recorded")).to_contain_text("The town guide is clear.")
    expect(tab.get_by_label("Note")).to_be_empty()

    tab.get_by_role("link", name="Claims").first.click()
    expect(tab.get_by_label("Check a claim")).to_be_empty()
    expect(tab.get_by_text("Verdict by Jo")).to_be_visible()


def test_choosing_evidence_by_keyboard_keeps_the_note_being_typed(page, desk):
    page.goto(f"{desk.url}/claims/?q=close+Eastgate")
    page.get_by_role("link", name="The council voted to close Eastgate Library.").click()
    expect(page.locator("#suggestion")).to_contain_text("Evidence contradicts this")
    page.get_by_label("Note").fill("Half a thought")
    for key in ["Escape", "j", "x"]:
        page.keyboard.press(key)
    expect(page.locator(".evidence").first).to_contain_text("Rejected")
    expect(page.locator(".evidence").first).to_be_focused()

    page.keyboard.press("/")
    page.keyboard.type("lido fifty metres\n")
    page.locator("#found").get_by_role("button", name="Add").first.click()
    expect(page.locator(".evidence.accepted")).to_contain_text("Not yet read by the model")
    page.keyboard.press("r")
    expect(page.locator("#suggestion")).to_contain_text(re.compile("on accepted evidence.*Not enough evidence", re.S))
    expect(page.get_by_label("Note")).to_have_value("Half a thought")
    page.reload()
    expect(page.get_by_label("Note")).to_have_value("Half a thought")


def test_marking_words_and_correcting_by_keyboard_wipes_nothing(page, desk):
    page.goto(f"{desk.url}/claims/?q=flood+wall")
    page.get_by_role("link", name="The Lenn flood wall will cost").click()
    page.get_by_label("Note").fill("Half a thought")
    expect(page.locator("#correction del").first).to_contain_text("£12")
    for key in ["Escape", "w", "e"]:
        page.keyboard.press(key)
    wording = page.get_by_label("The corrected claim")
    expect(wording).to_be_focused()
    expect(wording).not_to_have_value(re.compile("£12"))
    wording.fill("The Lenn flood wall will cost £90 million.")
    expect(page.locator("#reasoning mark").first).to_be_visible()
    expect(wording).to_have_value("The Lenn flood wall will cost £90 million.")
    page.keyboard.press("Enter")
    expect(page.locator("#correction")).to_contain_text(re.compile("contradicts the correction.*Edited by Eve", re.S))
    expect(wording).to_be_focused()
    page.get_by_text("What was suggested").click()
    page.locator("#correction").get_by_role("button", name="Accept").first.click()
    expect(page.locator("#correction")).to_contain_text(re.compile("supports the correction.*Accepted by Eve", re.S))
    expect(page.locator("#correction")).to_be_focused()
    expect(page.locator("#correction")).to_contain_text(re.compile("Earlier.*£90", re.S))
    expect(page.get_by_label("Note")).to_have_value("Half a thought")
    assert Axe().run(page).response["violations"] == []


def test_a_note_survives_an_expired_login(page, desk):
    page.get_by_role("link", name="The Lenn flood wall will cost").click()
    page.get_by_label("Contradicted").check()
    page.get_by_label("Note").fill("An hour of work")
    page.context.clear_cookies(name="factdesk_session")
    page.get_by_role("button", name="Record verdict").click()
    page.get_by_label("E-mail address").fill("eve@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Note")).to_have_value("An hour of work")
    expect(page.get_by_label("Contradicted")).to_be_checked()


def test_a_draft_comes_back_still_confidential(page):
    page.get_by_label("Check a claim").fill("A source says so.")
    page.get_by_text("Make it confidential").click()
    page.get_by_label("Restrict it to me").check()
    page.reload()
    expect(page.get_by_label("Check a claim")).to_have_value("A source says so.")
    expect(page.get_by_label("Restrict it to me")).to_be_checked()


def test_adding_a_source_and_checking_against_it(page):
    page.get_by_role("link", name="Sources").click()
    page.get_by_label("Name", exact=True).fill("Harbour board")
    page.get_by_role("button", name="Create").click()
    file = {
        "name": "report.md",
        "mimeType": "text/markdown",
        "buffer": b"# Annual report\n\nThe ferry carried 9,100 cars.",
    }
    page.get_by_label("Choose files").set_input_files(file)
    expect(page.get_by_role("link", name="Annual report")).to_be_visible()
    page.get_by_role("link", name="Claims").click()
    expect(page.get_by_label("Harrowmere demo")).not_to_be_checked()
    enter_claim(page, "The ferry carried more than 9,000 cars.")
    expect(page.locator("#suggestion")).to_contain_text("Evidence supports this")
    page.locator("#evidence").get_by_role("link", name="Annual report").click()
    expect(page.locator("#cited")).to_have_text("The ferry carried 9,100 cars.")


def test_the_api_reference_draws_itself_under_the_csp(page, desk):
    page.goto(f"{desk.url}/api/docs/")
    expect(page.get_by_text("/predict").first).to_be_visible()


PAGES = ["claims/", "claims/1/", "claims/4/", "claims/5/edit/", "search/?q=council", "read/1/?line=2", "sources/"]
PAGES += [
    "sources/1/",
    "images/",
    "people/",
    "people/invite/",
    "account/",
    "settings/",
    "read/1/details/",
    "read/1/delete/",
    "login/",
    "nowhere/",
]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 340)])
def test_pages_are_accessible_and_fit_the_screen(page, desk, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    faults = []
    for path in PAGES:
        page.goto(f"{desk.url}/{path}")
        for violation in Axe().run(page).response["violations"]:
            faults.append((path, violation["id"], violation["nodes"][0]["html"][:120]))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((path, "scrolls sideways"))
    assert faults == []
