"""How many answers each claim is to get, and which sentences claims are written from."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Window
from django.db.models.functions import Random, RowNumber

from factdesk.annotation.models import Project, Slot, Task
from factdesk.annotation.vocabulary import Kind, Status
from factdesk.common.bulk import analyse, batched, copy_rows
from factdesk.corpus.models import Sentence, Version
from factdesk.corpus.readers.drafts import Style

WAYS = 5
# Its multiples spread evenly, so that even a small project gets its share, and in step with no mutation type.
GOLDEN_RATIO = (5**0.5 - 1) / 2
CLAIMS_AT_ONCE = 5000
MAX_SAMPLE = 100_000
# From 6 to 100 words.
HAS_A_FACT = r"^\S+( \S+){5,99}$"


def wanted(project: Project, claim: int) -> Counter[str]:
    """One draw for both shares, so that each super-annotator's answer has five others to measure."""
    draw = 100 * (claim * GOLDEN_RATIO % 1)
    return Counter({Kind.LABEL: WAYS if draw < project.five_way_share else 1, Kind.SUPER: draw < project.super_share})


def add_slots(project: Project, needs: Iterable[tuple[int, Counter[str]]]) -> None:
    def rows() -> Iterator[tuple[object, ...]]:
        for claim, kinds in needs:
            # Shared, so that agreement is known from the start.
            position = random.getrandbits(62)
            yield from ((project.pk, str(kind), claim, position, False) for kind in kinds.elements())

    copy_rows(Slot, ["project_id", "kind", "claim_id", "position", "is_done"], rows())


def queue_claims(project: Project, claims: Iterable[int]) -> None:
    """Gives each whatever slots it lacks."""
    needs = {claim: wanted(project, claim) for claim in claims}
    for claim, kind in Slot.objects.filter(claim__in=needs).values_list("claim", "kind"):
        needs[claim][kind] -= 1
    add_slots(project, needs.items())


def plan_again(project: Project) -> None:
    """For the claims that nobody has answered."""
    answered = Task.objects.filter(claim=OuterRef("pk"), finished__isnull=False)
    claims = project.claims.filter(~Exists(answered), status=Status.OPEN)
    project.slots.filter(claim__in=claims, task=None).delete()
    for batch in batched(list(claims.values_list("pk", flat=True)), CLAIMS_AT_ONCE):
        queue_claims(project, batch)
    analyse(Slot)


@transaction.atomic
def sample_sentences(project: Project, count: int, openings_only: bool = True) -> int:
    """At random, and from as many pages as it can. Gives how many were found."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    sentences = Sentence.objects.filter(text__regex=HAS_A_FACT).exclude(style=Style.HEADING)
    sentences = sentences.exclude(Exists(project.slots.filter(sentence=OuterRef("pk"))))
    if openings_only:
        # A heading on the first line is the page's title.
        headings = Sentence.objects.filter(version=OuterRef("version"), style=Style.HEADING, line__gt=0)
        sentences = sentences.exclude(Exists(headings.filter(line__lt=OuterRef("line"))))
    pages = Version.objects.current_in(project.collection).order_by("?").values("pk")[: 2 * count + 1000]
    turn = Window(RowNumber(), partition_by="version", order_by=Random())
    chosen = list(sentences.filter(version__in=pages).order_by(turn, "?").values_list("pk", flat=True)[:count])
    if not chosen:
        more = " Untick “openings only” for more." if openings_only else ""
        raise ValidationError(f'"{project.collection}" has no sentences left to sample.{more}')
    rows = ((project.pk, Kind.WRITE.value, pk, random.getrandbits(62), False) for pk in chosen)
    copy_rows(Slot, ["project_id", "kind", "sentence_id", "position", "is_done"], rows)
    analyse(Slot)
    return len(chosen)
