"""The card of images beside the summary."""

from django.http import HttpResponse
from django.shortcuts import render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.models import User
from factdesk.accounts.roles import DESK
from factdesk.checks.exhibits import exhibits
from factdesk.checks.models import Claim
from factdesk.checks.views.claims import find_claim
from factdesk.jobs.state import State

IN_FULL = 3


def images_card(claim: Claim, person: User) -> dict[str, object]:
    shown, by_clip = exhibits(claim, person)
    return {
        "exhibits": shown[:IN_FULL],
        "more_exhibits": shown[IN_FULL:],
        "images_pending": by_clip == State.QUEUED or any(exhibit.image.is_waiting for exhibit in shown),
    }


@allow(*DESK)
def claim_images(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    return render(request, "checks/workspace/images.html", {"claim": claim} | images_card(claim, request.user))
