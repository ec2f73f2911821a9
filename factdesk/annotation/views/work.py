"""The two task screens. Their script gets its tasks from the API, one ahead."""

from django.http import HttpResponse
from django.shortcuts import render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.annotation.finding import STUDIO, find_member, find_project
from factdesk.annotation.leasing import kinds_for
from factdesk.annotation.vocabulary import MUTATIONS
from factdesk.common.claim_text import MAX_CLAIM


@allow(*STUDIO)
def work(request: SignedInRequest, pk: int, duty: str) -> HttpResponse:
    project = find_project(request.user, pk)
    member = find_member(request.user, project)
    kinds_for(member, duty)
    context = {"project": project, "member": member, "duty": duty, "mutations": MUTATIONS, "max_claim": MAX_CLAIM}
    return render(request, f"annotation/{duty}.html", context)
