from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.annotation import projects
from factdesk.annotation.filters import ProjectFilter
from factdesk.annotation.finding import LEAD, STUDIO, find_project
from factdesk.annotation.forms import DeleteForm, NewProjectForm, SettingsForm
from factdesk.annotation.models import Member, Project
from factdesk.annotation.quality.report import progress_report, quality_report
from factdesk.common.forms import draft_saved, refusals_on
from factdesk.common.paging import paginate


@allow(*STUDIO)
def project_list(request: SignedInRequest) -> HttpResponse:
    form = NewProjectForm(request.POST or None, person=request.user)
    if request.method == "POST" and not request.user.has_role([LEAD]):
        raise PermissionDenied
    if form.is_valid():
        with refusals_on(form):
            return redirect(projects.create_project(**form.cleaned_data))
    filters = ProjectFilter(request.GET, Project.objects.visible_to(request.user))
    page = paginate(request, filters.qs)
    places = {member.project_id: member for member in Member.objects.filter(user=request.user, is_active=True)}
    rows = [(project, places.get(project.pk)) for project in page]
    return render(
        request, "annotation/projects.html", {"form": form, "filters": filters.form, "page": page, "rows": rows}
    )


@allow(LEAD)
def overview(request: SignedInRequest, pk: int) -> HttpResponse:
    project = find_project(request.user, pk)
    context = {"project": project, "has_team": project.members.filter(is_active=True).exists()}
    return render(request, "annotation/overview.html", context | progress_report(project))


@allow(LEAD)
def quality(request: SignedInRequest, pk: int) -> HttpResponse:
    """The slower half of the dashboard, which follows the first."""
    report = quality_report(find_project(request.user, pk))
    most_skipped = max((row["rate"] for row in report["skips"]), default=0)
    return render(request, "annotation/quality.html", report | {"most_skipped": most_skipped})


@allow(LEAD)
def edit_settings(request: SignedInRequest, pk: int) -> HttpResponse:
    project = find_project(request.user, pk)
    # The form changes its instance, even with values that it refuses.
    form = SettingsForm(request.POST or None, instance=find_project(request.user, pk))
    if form.is_valid():
        with refusals_on(form):
            projects.update_project(project, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            draft_saved(request, f"project-{pk}")
            return redirect(project)
    return render(request, "annotation/settings.html", {"project": project, "form": form})


@allow(LEAD)
def delete_project(request: SignedInRequest, pk: int) -> HttpResponse:
    project, form = find_project(request.user, pk), DeleteForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            projects.delete_project(project, form.cleaned_data["name"])
            messages.success(request, f"{project} is deleted.")
            return redirect("projects")
    return render(request, "annotation/delete.html", {"project": project, "form": form})
