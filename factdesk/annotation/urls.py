from django.urls import path

from factdesk.annotation.views import claims, data, projects, team, work

urlpatterns = [
    path("projects/", projects.project_list, name="projects"),
    path("projects/<int:pk>/", projects.overview, name="project"),
    path("projects/<int:pk>/quality/", projects.quality, name="project_quality"),
    path("projects/<int:pk>/settings/", projects.edit_settings, name="project_settings"),
    path("projects/<int:pk>/delete/", projects.delete_project, name="project_delete"),
    path("projects/<int:pk>/team/", team.team, name="project_team"),
    path("projects/<int:pk>/team/<int:member_id>/", team.edit_member, name="project_member"),
    path("projects/<int:pk>/add/", data.add_work, name="project_add"),
    path("projects/<int:pk>/uploads/<int:upload_id>/cancel/", data.cancel_upload, name="project_cancel"),
    path("projects/<int:pk>/export/", data.export, name="project_export"),
    path("projects/<int:pk>/claims/", claims.claim_list, name="project_claims"),
    path("projects/<int:pk>/claims/<int:claim_id>/", claims.claim_page, name="project_claim"),
    path("projects/<int:pk>/claims/<int:claim_id>/lesson/", claims.set_lesson, name="project_lesson"),
    path("projects/<int:pk>/adjudicate/", claims.adjudicate, name="project_adjudicate"),
    path("projects/<int:pk>/write/", work.work, {"duty": "write"}, name="project_write"),
    path("projects/<int:pk>/label/", work.work, {"duty": "label"}, name="project_label"),
]
