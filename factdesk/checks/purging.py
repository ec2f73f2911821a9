"""Which checks quote a document, and erasing it from them too."""

from django.db import transaction
from django.db.models import F, Q, QuerySet

from factdesk.accounts.models import User
from factdesk.checks.models import Claim, Correction, Evidence, Outcome, Run, Summary
from factdesk.corpus.documents import erase_document
from factdesk.corpus.models import Document
from factdesk.jobs.state import State


def claims_quoting(document: Document, person: User) -> QuerySet[Claim]:
    quotes = Evidence.objects.filter(sentence__version__document=document)
    summarised = quotes.filter(summaries__run=F("claim__latest_run"))
    quoting = Q(pk__in=quotes.shown().values("claim")) | Q(pk__in=summarised.values("claim"))
    return Claim.objects.visible_to(person).filter(quoting)


@transaction.atomic
def purge_document(document: Document) -> None:
    """People's verdicts, notes and edited corrections stay: they are their authors' words."""
    quotes = Evidence.objects.filter(sentence__version__document=document)
    # A suggestion's words may come from any sentence that was quoted.
    Correction.objects.filter(claim__evidence__in=quotes, outcome=Outcome.ACCEPTED).delete()
    Correction.objects.filter(evidence__in=quotes).update(
        state=State.FAILED, label="", error="Its evidence has been purged."
    )
    Correction.objects.filter(claim__evidence__in=quotes).update(suggested=[])
    Summary.objects.filter(Q(evidence__in=quotes) | Q(run__findings__evidence__in=quotes)).delete()
    Run.objects.filter(findings__evidence__in=quotes).update(
        state=State.FAILED,
        error="This suggestion rested on a source that has been purged.",
        label="",
        probabilities={},
        confidence=None,
        conflicting=False,
        reasons=[],
        parts=[],
        highlight_state="",
        highlights={},
        correction_state="",
        corrections=[],
    )
    quotes.delete()
    erase_document(document)
