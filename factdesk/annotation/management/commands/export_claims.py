from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from factdesk.annotation.exporting.dataset import BALANCES, Dataset
from factdesk.annotation.exporting.files import EVERYTHING, FILES, export
from factdesk.annotation.models import Project
from factdesk.common.commands import DeskCommand

BY_SUFFIX = {".zip": EVERYTHING, ".csv": "claims.csv", ".xlsx": "claims.xlsx"}


class Command(DeskCommand):
    help = "Write a project's labelled claims as FEVER JSON Lines, or the whole data set if OUT ends in .zip."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", type=Path, metavar="OUT")
        parser.add_argument("--project", required=True, metavar="NAME")
        parser.add_argument("--file", choices=FILES, help="another part of the data set")
        parser.add_argument("--dev", type=float, default=Dataset.dev, metavar="PERCENT")
        parser.add_argument("--test", type=float, default=Dataset.test, metavar="PERCENT")
        parser.add_argument("--balance", choices=BALANCES, default=Dataset.balance, help="evaluation is dev and test")
        parser.add_argument("--all-pages", action="store_true", help="the whole collection as wiki-pages")

    def handle(self, *args: Any, target: Path, project: str, file: str | None, **options: Any) -> None:
        if not (chosen := Project.objects.called(project)):
            known = ", ".join(Project.objects.values_list("name", flat=True)) or "none yet"
            raise CommandError(f'There is no project named "{project}". There are: {known}.')
        choices = {name: options[name] for name in ("dev", "test", "balance", "all_pages")}
        counts = Dataset(chosen, **choices).counts()
        self.stderr.write(f"{counts['claims']:,} labelled claims: {listed(counts['labels'])}.", str)
        if counts["left_out"]:
            self.stderr.write(f"Left out: {listed(counts['left_out']).lower()}.", str)
        name = file or BY_SUFFIX.get(target.suffix.lower(), "claims.jsonl")
        with target.open("wb") as output:
            output.writelines(export(Dataset(chosen, **choices), name))


def listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())
