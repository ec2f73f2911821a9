import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from factdesk.annotation.importing.storing import REFUSED, Import
from factdesk.annotation.models import Project
from factdesk.annotation.projects import create_project
from factdesk.common.commands import DeskCommand, progress
from factdesk.corpus.models import Collection
from factdesk.corpus.readers.drafts import Source, fingerprint


class Command(DeskCommand):
    help = "Add the claims in a JSON Lines, CSV or XLSX file to an annotation project, creating it if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")
        parser.add_argument("--project", required=True, metavar="NAME")
        parser.add_argument("--collection", metavar="NAME", help="needed for a new project")
        parser.add_argument("--relabel", action="store_true", help="queue the claims that have a label too")

    def handle(self, *args: Any, path: Path, project: str, collection: str | None, **options: Any) -> None:
        with path.open("rb") as file, progress("Importing", unit=" claims") as bar:
            chosen = project_for(project, collection)
            importing = Import(chosen, lambda problem: bar.write(str(problem), sys.stderr), options["relabel"])
            for count in importing.run(Source(file, path.name, str(path), fingerprint(str(path)))):
                bar.update(count)
        self.stdout.write(f"{chosen}: {importing.summary()}.")
        if importing.tally[REFUSED]:
            raise CommandError("Not everything was imported. Mend what is listed above, and import the file again.")


def project_for(name: str, collection_name: str | None) -> Project:
    project = Project.objects.called(name)
    collection = Collection.objects.named(collection_name) if collection_name else None
    if project and collection and project.collection != collection:
        raise CommandError(f'"{project}" rests on "{project.collection}", not on "{collection}".')
    if project:
        return project
    if not collection:
        raise CommandError(f'There is no project named "{name}". To create it, give --collection.')
    return create_project(name, collection)
