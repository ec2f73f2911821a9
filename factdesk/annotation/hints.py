"""Gentle hints on a claim that is being written. None stops it from being submitted."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from factdesk.annotation.identity import wording_of
from factdesk.annotation.models import Task
from factdesk.annotation.vocabulary import Mutation
from ml.retrieval.terms import terms, title_key, unqualified

# Later in a claim, "her" is fine if its subject has been named.
PRONOUN = re.compile(r"\b(?:s?he|hers?|him|his|its?|they|them|theirs?)\b", re.IGNORECASE)
# In lower case, because May is a month and a name.
HEDGE = re.compile(
    r"\b(?:may|might|could|seems?|(?:appears?|said|thought|believed|rumou?red) to|is reported|"
    r"(?i:maybe|perhaps|possibly|probably|likely|reportedly|allegedly|apparently|supposedly|arguably))\b"
)
VAGUE = re.compile(r"\b(?:many|several|rarely|barely|popular|famous)\b")
NOT = re.compile(r"\b(?:not?|never|cannot)\b|\w+n['’]t\b")
ENDED = re.compile(r"""[.!?]["'”’)]*$""")


def hints(task: Task, work: dict[str, Any]) -> dict[str, list[str]]:
    """By field: "0" for the first claim, and "0.negate" for a mutation of it."""
    fields = {}
    for number, claim in enumerate(work.get("claims", [])):
        fields[str(number)] = claim["text"].strip(), ""
        for kind, text in claim.get("mutations", {}).items():
            fields[f"{number}.{kind}"] = text.strip(), claim["text"] if kind == Mutation.NEGATE else ""
    wordings = {field: wording_of(text) for field, (text, _) in fields.items() if text}
    known = task.project.claims.filter(wording__in=wordings.values(), is_withdrawn=False)
    taken, seen = set(known.values_list("wording", flat=True)), Counter[object]()
    title, found = task.sentence.version.title if task.sentence else "", {}
    for field, wording in wordings.items():
        found[field] = list(on_wording(*fields[field], title))
        if seen[wording] or wording in taken:
            found[field].append("You have written this above." if seen[wording] else "The project has this already.")
        seen[wording] += 1
    return found


def on_wording(text: str, negated: str, title: str) -> Iterator[str]:
    """`negated` is the claim that this is meant to negate, if it is."""
    subject = unqualified(title)
    pronoun = next((found for found in PRONOUN.finditer(text) if not is_explained(found, subject)), None)
    if pronoun:
        yield f"Use a name in place of “{pronoun[0]}”: the labeller sees only this claim."
    if hedge := HEDGE.search(text):
        yield f"“{hedge[0]}” hedges. State it outright."
    if vague := VAGUE.search(text):
        yield f"“{vague[0]}” is hard to verify. Can you be exact?"
    if negated and len(NOT.findall(text)) > len(NOT.findall(negated)):
        yield "A plain “not” gives the label away. Try an opposite, or a fact that rules the claim out."
    if not ENDED.search(text):
        yield "End with a full stop."


def is_explained(pronoun: re.Match[str], subject: str) -> bool:
    """By a name before it, or by being part of the title, as in "It Follows"."""
    before = pronoun.string[: pronoun.start()]
    is_named = terms(before) & terms(subject) or any(word.istitle() for word in before.split()[1:])
    key = title_key(subject)
    return bool(is_named) or (pronoun[0].lower() in key.split() and key in title_key(pronoun.string))
