import re

from playwright.sync_api import expect

from tests.live.test_journeys import enter_claim


def test_from_the_summary_to_its_source_and_to_a_draft(page):
    # The desk is shared, and once it has a real collection the demo is no longer ticked.
    page.get_by_label("Harrowmere demo").check()
    enter_claim(page, "People were injured in the crash on Tanner's Bridge.")
    summary, note = page.locator("#summary"), page.get_by_label("Note")
    note.fill("Ring the police.")
    expect(summary).to_contain_text("The sources disagree")
    expect(summary.locator(".side.supports")).to_have_count(1)
    expect(summary.locator(".side.refutes")).to_have_count(1)

    page.keyboard.press("Escape")
    page.keyboard.press("d")
    expect(note).to_have_value(
        re.compile(r"^Ring the police\.\n\nThe claim: People were.*In favour.*\n(\[\d\])+ \w", re.S)
    )

    side = summary.locator(".side").first.inner_text()
    summary.locator(".cite").first.click()
    assert page.locator("#cited").inner_text().strip() in side
    page.go_back()
    expect(note).to_have_value(re.compile("^Ring the police.*In favour", re.S))

    summary.get_by_text("Its sources").click()
    rejected = summary.locator(".cited .meta").first.inner_text().rstrip("… ")
    summary.get_by_role("button", name="Reject source 1").click()
    expect(summary).not_to_contain_text(rejected)
    expect(page.locator(".evidence.rejected")).to_contain_text(rejected)
