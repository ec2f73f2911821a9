from django.urls import path

from factdesk.corpus.views import collections, reading, uploads

urlpatterns = [
    path("search/", reading.search, name="search"),
    path("read/<int:pk>/", reading.reader, name="reader"),
    path("sentences/<int:pk>/context/", reading.sentence_context, name="sentence_context"),
    path("sources/", collections.collection_list, name="collections"),
    path("sources/<int:pk>/", collections.collection_page, name="collection"),
    path("sources/<int:pk>/remove/", collections.remove_collection, name="remove_collection"),
    path("sources/<int:pk>/uploads/", uploads.upload_progress, name="upload_progress"),
    path("uploads/<int:pk>/cancel/", uploads.cancel_upload, name="cancel_upload"),
    path("documents/<int:pk>/new-version/", uploads.new_version, name="new_version"),
]
