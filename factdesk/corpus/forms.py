from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from factdesk.corpus.models import Collection
from factdesk.corpus.readers.files import READERS
from factdesk.corpus.searching import MAX_QUERY


class CollectionsField(forms.ModelMultipleChoiceField[Collection]):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Collection.objects.all(), label="Search in", **kwargs)

    def label_from_instance(self, collection: Collection) -> str:
        note = " (fiction)" if collection.is_demo else "" if collection.document_count else " (empty)"
        return f"{collection}{note}"


class SearchForm(forms.Form):
    q = forms.CharField(label="Search the sources", required=False, max_length=MAX_QUERY)
    collections = CollectionsField(required=False)


class CollectionForm(forms.Form):
    name = forms.CharField(max_length=100)
    description = forms.CharField(max_length=300, required=False)


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        return [forms.FileField.clean(self, file) for file in data or [None]]


class UploadForm(forms.Form):
    sources = ManyFilesField(
        label="Files",
        widget=ManyFilesInput({"accept": ",".join(READERS)}),
        # The reader says that it is empty, beside the others' results, instead of refusing them all.
        allow_empty_file=True,
        help_text="Text, Markdown or FEVER wiki-pages; gzip and zip are unpacked.",
    )


class NewVersionForm(forms.Form):
    file = forms.FileField(label="The revised file", widget=forms.FileInput({"accept": ",".join(READERS)}))


class LineForm(forms.Form):
    line = forms.IntegerField(min_value=0)
