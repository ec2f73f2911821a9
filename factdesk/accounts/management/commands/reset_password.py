from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from factdesk.accounts.models import User
from factdesk.accounts.people import reset_password
from factdesk.common.commands import DeskCommand


class Command(DeskCommand):
    help = "Print a one-time link for a new password. For an admin who is locked out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        path = reset_password(User.objects.addressed(email))
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{path}")
