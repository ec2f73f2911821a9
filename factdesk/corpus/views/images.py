"""The desk's images, and one image with its text outlined."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.common.paging import paginate
from factdesk.corpus.downloads import image_response, thumbnail_response
from factdesk.corpus.forms import CaptionForm
from factdesk.corpus.images.describing import caption_image
from factdesk.corpus.images.finding import find_images
from factdesk.corpus.images.places import may_locate
from factdesk.corpus.images.sightings import sightings
from factdesk.corpus.models import Image
from factdesk.corpus.views.reading import cited_line, document_context, search_context
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import State
from factdesk.jobs.status import worker_is_alive

IMAGES_PER_PAGE = 24


def find_image(request: SignedInRequest, pk: int) -> Image:
    return get_object_or_404(Image.objects.visible_to(request.user), pk=pk)


@allow(*DESK)
def image_list(request: SignedInRequest) -> HttpResponse:
    context = search_context(request)
    images = Image.objects.visible_to(request.user).current_in(context["collections"]).order_by("-pk")
    found, by_clip = find_images(context["query"], images) if context["query"] else ({}, State.DONE)
    page = paginate(request, list(found) if context["query"] else images, IMAGES_PER_PAGE)
    seen = sightings(list(page), request.user)
    context |= {
        "page": page,
        "tiles": [(image, found.get(image), seen.get(image.pk, [])) for image in page],
        "by_clip": by_clip,
        "no_worker": by_clip == State.QUEUED and not worker_is_alive(Queue.SOURCES),
        "waiting": images.waiting().count(),
    }
    return render(request, "corpus/images.html", context)


@allow(*DESK)
def image_page(request: SignedInRequest, pk: int) -> HttpResponse:
    image = find_image(request, pk)
    form = CaptionForm(request.POST or None, initial={"caption": image.caption})
    if form.is_valid():
        caption_image(image, **form.cleaned_data)
        return redirect(image)
    seen = sightings([image], request.user).get(image.pk, [])
    context = {
        "image": image,
        "form": form,
        "may_locate": may_locate(image.version, request.user),
        "sentences": list(image.sentences),
        "line": cited_line(request),
        "sightings": seen,
        "seen_before": any(sighting.is_earlier for sighting in seen),
        "no_worker": image.is_waiting and not worker_is_alive(Queue.BULK),
    }
    return render(request, "corpus/image.html", context | document_context(image.version))


@allow(*DESK)
def image_file(request: SignedInRequest, pk: int) -> HttpResponse:
    return image_response(find_image(request, pk))


@allow(*DESK)
def thumbnail(request: SignedInRequest, pk: int) -> HttpResponse:
    return thumbnail_response(find_image(request, pk))
