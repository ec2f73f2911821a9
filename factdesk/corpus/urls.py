from django.urls import path

from factdesk.corpus.views import collections, documents, images, intakes, outside, reading

urlpatterns = [
    path("search/", reading.search, name="search"),
    path("read/<int:pk>/", reading.reader, name="reader"),
    path("read/<int:pk>/details/", documents.edit_details, name="edit_details"),
    path("read/<int:pk>/new-version/", documents.new_version, name="new_version"),
    path("read/<int:pk>/original/", documents.original, name="original"),
    path("images/", images.image_list, name="images"),
    path("images/<int:pk>/", images.image_page, name="image"),
    path("images/<int:pk>/large/", images.image_file, name="image_file"),
    path("images/<int:pk>/thumbnail/", images.thumbnail, name="thumbnail"),
    path("sentences/<int:pk>/context/", reading.sentence_context, name="sentence_context"),
    path("sources/", collections.collection_list, name="collections"),
    path("sources/<int:pk>/", collections.collection_page, name="collection"),
    path("sources/<int:pk>/edit/", collections.edit_collection, name="edit_collection"),
    path("sources/<int:pk>/remove/", collections.remove_collection, name="remove_collection"),
    path("sources/<int:pk>/add/", intakes.add_sources, name="add_sources"),
    path("sources/<int:pk>/intakes/", intakes.intake_progress, name="intake_progress"),
    path("intakes/<int:pk>/cancel/", intakes.cancel_intake, name="cancel_intake"),
    path("settings/", outside.outside_settings, name="outside_settings"),
]
