from argparse import ArgumentParser
from typing import Any

from factdesk.checks.demo import load_demo, remove_demo
from factdesk.common.commands import DeskCommand


class Command(DeskCommand):
    help = "Remove the demo collection and its sample claims, or load them again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["load", "remove"])

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "load":
            load_demo()
        else:
            remove_demo()
        self.stdout.write(f"The demo is {'loaded' if action == 'load' else 'removed'}.")
