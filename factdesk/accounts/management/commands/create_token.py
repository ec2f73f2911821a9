from argparse import ArgumentParser
from typing import Any

from factdesk.accounts.models import ApiToken, User
from factdesk.common.commands import DeskCommand


class Command(DeskCommand):
    help = "Print a new API token for a person."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        _, secret = ApiToken.issue(user=User.objects.addressed(email), name="Made on the command line")
        self.stdout.write(secret)
