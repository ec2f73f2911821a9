"""A summary in words: who is quoted for which side, what is left open, and the draft of a ruling."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.text import Truncator, get_text_list

from factdesk.checks.models import Evidence
from factdesk.checks.models import Summary as StoredSummary
from factdesk.checks.wording import WORDS
from factdesk.jobs.state import State
from ml.labels import Label
from ml.pages import Sentence
from ml.summarization.summary import TITLE_WORDS, Line, Paragraph, Summary

Data = Mapping[str, Any]

OPEN = Label.NOT_ENOUGH_INFO
SIDES = {Label.SUPPORTS: "In favour", Label.REFUTES: "Against it", OPEN: "For context"}
MOST_UNMENTIONED = 3


class Worded(NamedTuple):
    paragraphs: list[dict[str, Any]]
    ruling: Label
    unknown: str
    cited: list[Sentence]


def worded(summary: Summary, check: Data) -> Worded:
    """`check` has the `label`, `conflicting`, `reasons` and `parts` of the verdict."""
    cited = list(dict.fromkeys(s for paragraph in summary.paragraphs for line in paragraph.lines for s in line.cites))
    paragraphs = [
        {
            "stance": paragraph.stance,
            "lead_in": lead_in(paragraph, previous),
            "sentences": [
                {
                    "text": as_sentence(line, paragraph),
                    "cites": [cited.index(s) + 1 for s in line.cites],
                    "written": line.is_written,
                }
                for line in paragraph.lines
            ],
        }
        for previous, paragraph in zip([None, *summary.paragraphs], summary.paragraphs, strict=False)
    ]
    return Worded(paragraphs, *conclusion(summary, check), cited)


def as_sentence(line: Line, paragraph: Paragraph) -> str:
    return f"The source also has “{line.text}”." if line.is_scrap and not paragraph.lines[0].is_scrap else line.text


def lead_in(paragraph: Paragraph, previous: Paragraph | None) -> str:
    """A title never "says" anything: it may be a person's name, and these are not their words."""
    side = SIDES[paragraph.stance] if previous or paragraph.stance != OPEN else "The closest evidence"
    if previous and previous.stance == paragraph.stance:
        side = "Also"
    if previous and paragraph.stance in (OPEN, previous.stance) and any(line.is_disputing for line in paragraph.lines):
        side = "A different account"
    if previous and previous.source.page == paragraph.source.page:
        return f"{side}, from the same source:"
    if paragraph.source.title and not (previous and previous.source.title == paragraph.source.title):
        return f"{side}, from “{Truncator(paragraph.source.title).words(TITLE_WORDS)}”:"
    return f"{side}, from another source:" if previous else f"{side}:"


def conclusion(summary: Summary, check: Data) -> tuple[Label, str]:
    """The suggestion, where the summary bears it out, and what is left open."""
    sides, parts = {paragraph.stance for paragraph in summary.paragraphs}, check["parts"]
    # The two sides of a compound claim may be about different parts of it.
    may_differ = check["conflicting"] or (not parts and len({p.source.page for p in summary.paragraphs}) > 1)
    unsettled = [part["claim"].rstrip(".") for part in parts if part["label"] == OPEN and not part["conflicting"]]
    if summary.is_undermined:
        return OPEN, "The suggested verdict rests on a sentence that has been rejected. Check the claim again."
    if not sides:
        return OPEN, "Nothing that was found bears on the claim."
    if may_differ and {Label.SUPPORTS, Label.REFUTES} <= sides:
        return OPEN, "The sources disagree, and these passages do not show which is right."
    label = Label(check["label"]) if check["label"] in sides else OPEN
    what = any_of(unsettled) if 0 < len(unsettled) < len(parts) else "the claim" * (label == OPEN)
    said = [f"These passages do not settle {what}."] if what else []
    if label == OPEN:
        said += [reason["message"] for reason in check["reasons"][:1]]
        if summary.unmentioned:
            said.append(f"Nothing found mentions {any_of(summary.unmentioned[:MOST_UNMENTIONED])}.")
    return label, " ".join(said)


def any_of(phrases: Sequence[str]) -> str:
    return get_text_list([f"“{phrase}”" for phrase in phrases], "or")


def plain(paragraphs: Sequence[Data], unknown: str) -> str:
    def cited(sentence: Data) -> str:
        return sentence["text"] + "".join(f"[{number}]" for number in sentence["cites"])

    quoting = [" ".join([paragraph["lead_in"], *map(cited, paragraph["sentences"])]) for paragraph in paragraphs]
    return "\n\n".join(filter(None, [*quoting, unknown]))


def draft(summary: StoredSummary) -> str:
    """For the journalist to edit. Its sources are listed, so that it stands without the page."""
    if summary.state != State.DONE:
        return ""
    claim = summary.run.claim
    opening = f"{claim.claimant} said:" if claim.claimant else "The claim:"
    ruling = WORDS[Label(summary.ruling)].verdict.lower()
    sources = defaultdict[str, str](str)
    for number, item in enumerate(summary.cited(), 1):
        sources[reference(item)] += f"[{number}]"
    pieces = [
        f"{opening} {summary.run.claim_text}",
        plain(summary.paragraphs, summary.unknown),
        f"On this evidence, the claim is {ruling}.",
        "\n".join(f"{numbers} {source}" for source, numbers in sources.items()),
    ]
    return "\n\n".join(filter(None, pieces))


def reference(item: Evidence) -> str:
    return ", ".join(filter(None, [item.title, item.place, item.sentence.version.url if item.sentence else ""]))
