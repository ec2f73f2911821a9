from playwright.sync_api import expect

from tests.files import article, pdf, workbook
from tests.live.test_journeys import enter_claim

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
FILES = {
    "Harbour report.pdf": pdf(["Contents."], ["In 2025 the Kestrel Ferry carried 9,100 cars across the river."]),
    "Crossings.xlsx": workbook(
        Cars=[["Ferry", "Year", "Cars carried"], ["Heron", 2024, 40], ["Kestrel Ferry", 2025, 9100]]
    ),
    "Board meeting.vtt": b"WEBVTT\n\n12:30.000 --> 12:34.000\n"
    b"<v Mina Holt>The Kestrel Ferry carried 9,100 cars in 2025.\n",
    "Locked.pdf": pdf(["Secret."], password="x"),
}


def test_files_a_page_and_a_wiki_become_cited_evidence_without_leaving_the_claim(page, desk, mediawiki, private_site):
    private_site.routes["/ferry"] = article(
        "Ferry record", "Some 9,100 cars were carried by the Kestrel Ferry in 2025."
    )
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Wikipedia editions").fill(mediawiki)
    page.get_by_label("Private hosts").fill(private_site.host)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Claims").click()
    for box in page.locator("[name=collections]").all():
        box.uncheck()
    enter_claim(page, "The Kestrel Ferry carried more than 9,000 cars in 2025.")
    expect(page.locator("#suggestion")).to_contain_text("There is nothing to search yet")
    page.get_by_label("Note").fill("Still typing")

    first, *others = [[name, list(content)] for name, content in FILES.items()]
    # The later drops come while the first is still being sent.
    page.evaluate(f"batches => batches.forEach({DROP})", [[first], others[:2], others[2:]])
    expect(page.locator("#intakes")).to_contain_text("it is encrypted")
    page.get_by_label("Web address").fill(f"{private_site.url}/ferry")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Web address")).to_be_empty()
    page.get_by_role("button", name="Sends the claim to 127.0.0.1").click()

    expect(page.locator("#attached")).to_contain_text("Attached documents (5)")
    expect(page.locator("#suggestion")).to_contain_text("Evidence supports this")
    for title, beside in {
        "Harbour report": "page 2",
        "Crossings": "row 3",
        "Board meeting": "at 12:30",
        "Ferry record": "The Orla Post, 4 Mar 2026",
        "Kestrel Ferry": "127.0.0.1",
    }.items():
        source = page.locator(".evidence .source", has=page.get_by_role("link", name=title, exact=True))
        expect(source).to_contain_text(beside)
    expect(page.get_by_label("Note")).to_have_value("Still typing")
