from django.urls import path

from factdesk.checks.views import claims, correction, documents, images, sourcing, summary, workspace

urlpatterns = [
    path("claims/", claims.claim_list, name="claims"),
    path("claims/<int:pk>/", workspace.workspace, name="claim"),
    path("claims/<int:pk>/edit/", claims.edit_claim, name="edit_claim"),
    path("claims/<int:pk>/delete/", claims.delete_claim, name="delete_claim"),
    path("claims/<int:pk>/result/", workspace.result, name="result"),
    path("claims/<int:pk>/run/", workspace.run_again, name="run_again"),
    path("claims/<int:pk>/highlight/", workspace.highlight, name="highlight"),
    path("claims/<int:pk>/correction/", correction.correction, name="correction"),
    path("claims/<int:pk>/summary/", summary.summary, name="summary"),
    path("claims/<int:pk>/images/", images.claim_images, name="claim_images"),
    path("claims/<int:pk>/find/", workspace.find_evidence, name="find_evidence"),
    path("claims/<int:pk>/evidence/", workspace.add_evidence, name="add_evidence"),
    path("claims/<int:pk>/attach/", sourcing.attach, name="attach"),
    path("claims/<int:pk>/search-outside/", sourcing.search_outside, name="search_outside"),
    path("attachments/<int:pk>/", sourcing.attachments, name="attachments"),
    path("read/<int:pk>/delete/", documents.delete_document, name="delete_document"),
    path("read/<int:pk>/purge/", documents.purge_document, name="purge_document"),
    path("evidence/<int:pk>/", workspace.decide, name="decide"),
    path("demo/remove/", claims.remove_demo, name="remove_demo"),
]
