"""A writer's work: `claims`, each with its `text` and its `mutations` by type. With none, the sentence is skipped."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from factdesk.annotation.identity import family_of, made_up_id, wording_of
from factdesk.annotation.models import Claim, Slot, Task
from factdesk.annotation.planning import queue_claims
from factdesk.annotation.settling import settle
from factdesk.annotation.suggesting import suggest_soon
from factdesk.annotation.vocabulary import MUTATIONS, Mutation
from factdesk.common.claim_text import clean_claim
from factdesk.common.text import tidy

Work = dict[str, Any]


def cleaned(work: Work) -> Work:
    claims = []
    for number, claim in enumerate(work.get("claims", []), 1):
        given = {str(kind): claim.get("mutations", {}).get(kind, "") for kind in MUTATIONS}
        try:
            mutations = {kind: clean_claim(text) for kind, text in given.items() if tidy(text)}
            if mutations or tidy(claim["text"]):
                claims.append({"text": clean_claim(claim["text"]), "mutations": mutations})
        except ValidationError as error:
            raise ValidationError(f"Claim {number}, or a mutation of it: {error.messages[0]}") from None
    return {"claims": claims}


def claims_from(task: Task) -> QuerySet[Claim]:
    return Claim.objects.filter(source=task.sentence_id, writer=task.member_id)


def add_claims(task: Task, work: Work) -> None:
    """A wording that is repeated within the task is added once."""
    sentence, project = task.sentence, task.project
    assert sentence
    withdrawn = {claim.text: claim for claim in claims_from(task).select_for_update(no_key=True).order_by("pk")}
    added: dict[str, Claim] = {}

    def add(text: str, mutation: str, original: Claim | None = None) -> Claim:
        if text not in added:
            claim = added[text] = withdrawn.get(text) or Claim(
                project=project,
                key=made_up_id(project.pk, task.pk, task.revision, text),
                text=text,
                wording=wording_of(text),
                family=family_of(sentence.version.title),
                page=sentence.version,
                line=sentence.line,
                source=sentence,
                writer_id=task.member_id,
            )
            claim.mutation, claim.original, claim.is_withdrawn = mutation, original, False
            claim.save()
        return added[text]

    originals = [add(claim["text"], Mutation.ORIGINAL) for claim in work["claims"]]
    for original, claim in zip(originals, work["claims"], strict=True):
        for mutation, text in claim["mutations"].items():
            add(text, mutation, original)
    queue_claims(project, [claim.pk for claim in added.values() if not claim.ruled_by_id])
    for text in added.keys() & withdrawn.keys():
        settle(added[text])
    suggest_soon(project)


def withdraw_claims(task: Task) -> None:
    """One that a labeller has been given stays, out of the data set, in case it is submitted again unchanged."""
    claims = list(claims_from(task).select_for_update(no_key=True).order_by("pk"))
    if any(claim.ruled_by_id or claim.first_text for claim in claims):
        raise ValidationError("The lead has already ruled on one of these claims, so they cannot be taken back.")
    # First, because it waits for anyone who is taking one at this moment.
    Slot.objects.filter(claim__in=claims, is_done=False).delete()
    claims_from(task).filter(tasks=None).delete()
    for claim in claims_from(task):
        claim.is_withdrawn = True
        claim.save(update_fields=["is_withdrawn"])
        settle(claim)
