from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet

from factdesk.accounts.models import User
from factdesk.corpus.models import Collection, OutsideSettings, Trust
from factdesk.corpus.outside.services import offered
from factdesk.corpus.readers.files import READERS
from factdesk.corpus.readers.pictures import MAX_CAPTION
from factdesk.corpus.searching import MAX_QUERY

ACCEPT = {"accept": ",".join(READERS)}


class CollectionField(forms.ModelChoiceField[Collection]):
    def __init__(self, **options: Any) -> None:
        super().__init__(Collection.objects.none(), **options)

    def label_from_instance(self, collection: Collection) -> str:
        notes = {
            "fiction": collection.is_demo,
            "restricted": collection.restricted,
            "empty": not collection.document_count,
        }
        note = ", ".join(word for word, applies in notes.items() if applies)
        return f"{collection} ({note})" if note else collection.name


class CollectionsField(forms.ModelMultipleChoiceField[Collection]):
    widget = forms.CheckboxSelectMultiple
    label_from_instance = CollectionField.label_from_instance  # type: ignore[assignment]

    def __init__(self) -> None:
        super().__init__(Collection.objects.none(), label="Search in", required=False)


class ChoosesCollections(forms.Form):
    """Offers only what this person may read."""

    collections = CollectionsField()

    def __init__(self, *args: Any, person: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["collections"].queryset = Collection.objects.offered_to(person)  # type: ignore[attr-defined]


class SearchForm(ChoosesCollections):
    q = forms.CharField(label="Search the sources", required=False, max_length=MAX_QUERY)


def readers_among(people: QuerySet[User]) -> forms.ModelMultipleChoiceField[User]:
    return forms.ModelMultipleChoiceField(people, label="People", required=False, widget=forms.CheckboxSelectMultiple)


class AudienceForm(forms.Form):
    restricted = forms.BooleanField(label="Restrict it to me and the people ticked here", required=False)
    readers = readers_among(User.objects.on_desk())


class CollectionForm(AudienceForm):
    # Annotators and their leads too, who read it through a project.
    readers = readers_among(User.objects.filter(is_active=True))
    name = forms.CharField(max_length=100)
    description = forms.CharField(max_length=300, required=False)
    trust = forms.ChoiceField(label="Trust level", choices=[("", "Not rated"), *Trust.choices], required=False)


class EditCollectionForm(CollectionForm):
    hide_claims = forms.BooleanField(label="Hide those claims from their authors", required=False)


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        return list(data or [])


class SourcesForm(forms.Form):
    # No file is refused here: each gets its own result, beside the others'.
    files = ManyFilesField(required=False, widget=ManyFilesInput)  # type: ignore[assignment]
    url = forms.URLField(required=False, max_length=2000, assume_scheme="https")
    title = forms.CharField(required=False)
    text = forms.CharField(required=False)


class NewVersionForm(forms.Form):
    file = forms.FileField(label="The revised file", widget=forms.FileInput(ACCEPT))


class DetailsForm(forms.Form):
    publisher = forms.CharField(max_length=300, required=False)
    author = forms.CharField(max_length=300, required=False)
    published = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    trust = CollectionForm.base_fields["trust"]
    for_publisher = forms.BooleanField(label="Use this level for everything from this publisher", required=False)


class CaptionForm(forms.Form):
    caption = forms.CharField(max_length=MAX_CAPTION, required=False, widget=forms.Textarea({"rows": 3}))


class LineForm(forms.Form):
    line = forms.IntegerField(min_value=0)


class OutsideForm(forms.ModelForm[OutsideSettings]):
    remove_key = forms.BooleanField(label="Remove the Brave key", required=False)
    field_order = ["wikipedias", "contact", "searxng_url", "brave_key", "remove_key"]

    class Meta:
        model = OutsideSettings
        fields = ["wikipedias", "contact", "searxng_url", "brave_key", "automatic", "allowed_hosts"]
        widgets = {"brave_key": forms.PasswordInput({"autocomplete": "new-password"}), "automatic": forms.Select}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        services = [(service.name, f"Search {service.label} ({service.host})") for service in offered(self.instance)]
        self.fields["automatic"].widget.choices = [("", "Never"), *services]
        self.saved_key = self.instance.brave_key
        if self.saved_key:
            self.fields["brave_key"].help_text = "A key is saved. Leave this empty to keep it."
        else:
            del self.fields["remove_key"]

    def changes(self) -> dict[str, str]:
        changes = dict(self.cleaned_data)
        kept = "" if changes.pop("remove_key", False) else self.saved_key
        return changes | {"brave_key": changes["brave_key"] or kept}
