from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms

from factdesk.accounts.models import ApiToken, User
from factdesk.accounts.roles import DESCRIPTIONS, Role

PASSWORD_HELP = "At least 10 characters. A few unrelated words work well."


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That e-mail address and password do not match an account.",
    }


class PersonForm(forms.Form):
    name = forms.CharField(max_length=150)
    email = forms.EmailField(label="E-mail address", max_length=254)
    roles = forms.MultipleChoiceField(
        choices=[(role, f"{role.label}: {description}") for role, description in DESCRIPTIONS.items()],
        widget=forms.CheckboxSelectMultiple,
        initial=[Role.JOURNALIST],
        error_messages={"required": "Choose at least one role."},
    )


class ChoosePasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""
        self.fields["new_password2"].label = "The same again"


class ChangePasswordForm(ChoosePasswordForm, auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["old_password"].widget.attrs["autofocus"]


class FirstAdminForm(ChoosePasswordForm):
    name = forms.CharField(label="Your name", max_length=150, widget=forms.TextInput({"autofocus": True}))
    email = forms.EmailField(label="E-mail address", max_length=254, help_text="You sign in with it. Nothing is sent.")
    field_order = ["name", "email"]

    def clean(self) -> dict[str, Any] | None:
        # Set first, because the password is checked for likeness to them.
        self.user.name = self.cleaned_data.get("name", "")
        self.user.email = User.normalize_username(self.cleaned_data.get("email", ""))
        return super().clean()


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": "What is it for?"}
