from typing import Any

from django import forms

from factdesk.accounts.models import User
from factdesk.annotation.exporting.dataset import Dataset
from factdesk.annotation.importing.reading import READERS
from factdesk.annotation.models import Member, Project
from factdesk.annotation.planning import MAX_SAMPLE
from factdesk.annotation.ruling import DECISIONS
from factdesk.common.claim_text import MAX_CLAIM
from factdesk.corpus.forms import CollectionField
from factdesk.corpus.models import Collection

MAX_NOTE = 1000
SETTINGS = [
    *("name", "description", "five_way_share", "super_share", "lease_minutes"),
    *("has_practice", "suggests_evidence", "is_paused", "writing_guidelines", "labelling_guidelines"),
]
DUTIES = ["writes", "labels", "is_super"]
BALANCES = [("none", "No balancing"), ("evaluation", "Dev and test, as FEVER does"), ("all", "All three splits")]


class NewProjectForm(forms.Form):
    name = forms.CharField(max_length=100)
    collection = CollectionField(
        empty_label="Choose one", help_text="The evidence comes from it, and the annotators will read it."
    )

    def __init__(self, *args: Any, person: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["collection"].queryset = Collection.objects.offered_to(person)  # type: ignore[attr-defined]


class SettingsForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = SETTINGS
        widgets = {name: forms.Textarea({"rows": 18, "class": "mono"}) for name in SETTINGS[-2:]}


class NewMemberForm(forms.ModelForm[Member]):
    email = forms.EmailField(label="E-mail address", max_length=254, widget=forms.EmailInput({"list": "people"}))
    name = forms.CharField(max_length=150, required=False, help_text="Only for someone who is new to FactDesk.")
    field_order = ["email", "name"]

    class Meta:
        model = Member
        fields = DUTIES


class SampleForm(forms.Form):
    count = forms.IntegerField(label="Number of sentences", min_value=1, max_value=MAX_SAMPLE, initial=100)
    openings_only = forms.BooleanField(
        label="Openings only: before a page's first heading", required=False, initial=True
    )


class UploadForm(forms.Form):
    file = forms.FileField(label="File of claims", widget=forms.FileInput({"accept": ",".join(READERS)}))
    relabel = forms.BooleanField(label="Label again the claims that have a label", required=False)


class RulingForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    decision = forms.ChoiceField(choices=DECISIONS, error_messages={"required": "Choose a ruling."})
    groups = forms.TypedMultipleChoiceField(coerce=int, required=False)
    text = forms.CharField(label="Wording", max_length=MAX_CLAIM, required=False, widget=forms.Textarea({"rows": 2}))
    note = forms.CharField(max_length=MAX_NOTE, required=False)

    def __init__(self, *args: Any, groups: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["groups"].choices = [(n, n) for n in range(groups)]  # type: ignore[attr-defined]


class LessonForm(forms.Form):
    lesson = forms.CharField(
        label="Why this is the answer",
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Labellers read it after they answer. Empty it to take the claim out.",
    )


class ExportForm(forms.Form):
    dev = forms.FloatField(label="Dev, %", min_value=0, max_value=100, initial=Dataset.dev)
    test = forms.FloatField(label="Test, %", min_value=0, max_value=100, initial=Dataset.test)
    balance = forms.ChoiceField(label="Balance the labels", choices=BALANCES)
    all_pages = forms.BooleanField(label="Export the whole collection as pages", required=False)


class DeleteForm(forms.Form):
    name = forms.CharField(label="Type its name to confirm")
