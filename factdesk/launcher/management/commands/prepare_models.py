from typing import Any

from django.core.management.base import BaseCommand

from factdesk.common.model_specs import all_specs
from ml.runtime.spec import Manifest


class Command(BaseCommand):
    help = "Fetch the configured models and tune them for this machine. Other commands do this when they need to."

    def handle(self, *args: Any, **options: Any) -> None:
        for spec in all_specs():
            spec.ensure_prepared()
            manifest = Manifest.load(spec.folder)
            self.stdout.write(f"{spec.source}: {manifest.engine}, error {manifest.error:.3f} against the original")
