from django import forms
from django.core.validators import MaxLengthValidator

from factdesk.checks.models import Basis, Decision, Outcome
from factdesk.checks.models.claim import MAX_NOTE
from factdesk.checks.wording import LABEL_CHOICES
from factdesk.common.claim_text import clean_claim
from factdesk.corpus.forms import AudienceForm, ChoosesCollections
from factdesk.corpus.readers.files import IMAGES


class ClaimForm(forms.Form):
    # No max_length: a browser would silently cut a pasted claim to fit, and change what it says.
    text = forms.CharField(
        label="Claim", widget=forms.Textarea({"rows": 2}), error_messages={"required": "The claim is empty."}
    )
    claimant = forms.CharField(label="Who said it", max_length=200, required=False)
    claimed_on = forms.DateField(label="When", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    link = forms.URLField(label="Link", max_length=2000, required=False, assume_scheme="https", widget=forms.TextInput)

    def clean_text(self) -> str:
        return clean_claim(self.cleaned_data["text"])


class EditClaimForm(ClaimForm, AudienceForm):
    pass


class ScopeForm(ChoosesCollections):
    earlier_only = forms.BooleanField(label="Only sources dated before the claim", required=False)


class NewClaimForm(EditClaimForm, ScopeForm):
    text = forms.CharField(required=False)
    screenshot = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ",".join(IMAGES)}),
        help_text="You can paste one above. With nothing typed, the claim is read from it.",
    )

    def clean_text(self) -> str:
        return "" if self.files.get("screenshot") and not self.cleaned_data["text"] else super().clean_text()


class RunForm(forms.Form):
    basis = forms.ChoiceField(choices=Basis.choices)


class SearchAgainForm(RunForm, ScopeForm):
    pass


class OutsideSearchForm(forms.Form):
    service = forms.CharField()
    confirmed = forms.BooleanField(required=False)


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=Decision.choices)


class CorrectionForm(forms.Form):
    outcome = forms.ChoiceField(choices=Outcome.choices)
    text = forms.CharField(required=False)
    seen = forms.IntegerField(required=False)


class AddEvidenceForm(forms.Form):
    sentence = forms.IntegerField()


class VerdictForm(forms.Form):
    label = forms.ChoiceField(choices=LABEL_CHOICES, error_messages={"required": "Choose a verdict."})
    note = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 5}), validators=[MaxLengthValidator(MAX_NOTE)]
    )
    # The verdict that was on the page, so that a colleague's newer one is never replaced unseen.
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)
