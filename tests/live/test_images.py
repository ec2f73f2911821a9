import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live.test_bring_sources import DROP
from tests.pictures import NOTICE, POOL, as_file, written

PASTE = """bytes => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", {type: "image/png"}));
  document.getElementById("id_text").dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def faults(page):
    found = [violation["id"] for violation in Axe().run(page).response["violations"]]
    return found + ["scrolls sideways"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_a_pasted_screenshot_is_checked_against_a_dropped_one_whose_words_are_outlined(page, desk):
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate(PASTE, list(as_file(written(NOTICE))))
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(POOL)
    page.get_by_label("Note").fill("Still typing")

    sign = written([(60, 120, "The Orla swimming pool is open every day.", 30)], ink="navy")
    page.evaluate(DROP, [["sign.png", list(as_file(sign))]])
    expect(page.locator("#suggestion")).to_contain_text("Evidence contradicts this")
    expect(page.locator("#images")).to_contain_text(re.compile("The claim.*Quoted as evidence", re.S))
    expect(page.get_by_label("Note")).to_have_value("Still typing")
    assert faults(page) == []

    page.locator("#images .plate").nth(1).click()
    expect(page.locator("#cited")).to_be_in_viewport()
    image, outline = (page.locator(part).bounding_box() for part in (".stage img", "#cited"))
    # The words start at (60, 120) of 800 by 400.
    assert abs((outline["x"] - image["x"]) / image["width"] - 0.075) < 0.03
    assert abs((outline["y"] - image["y"]) / image["height"] - 0.3) < 0.04
    assert faults(page) == []
