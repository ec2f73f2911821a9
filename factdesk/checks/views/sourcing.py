"""Adding sources without leaving the claim's page."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.checks import sourcing
from factdesk.checks.forms import OutsideSearchForm
from factdesk.checks.models import Claim
from factdesk.checks.views.claims import find_claim
from factdesk.corpus.forms import SourcesForm
from factdesk.corpus.views.intakes import take


@allow(*DESK)
@require_POST
def attach(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    return take(request, claim.attachments, SourcesForm(request.POST, request.FILES), partial(sourcing.attach, claim))


@allow(*DESK)
@require_POST
def search_outside(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    return take(request, claim.attachments, OutsideSearchForm(request.POST), partial(sourcing.search_outside, claim))


@allow(*DESK)
def attachments(request: SignedInRequest, pk: int) -> HttpResponse:
    """The page of a claim's own collection is the claim's."""
    return redirect(get_object_or_404(Claim.objects.visible_to(request.user), attachments=pk))
