from argparse import ArgumentParser
from typing import Any

from factdesk.common.commands import DeskCommand
from factdesk.corpus.forms import OutsideForm
from factdesk.corpus.models import OutsideSettings
from factdesk.corpus.outside.services import offered, save_settings


class Command(DeskCommand):
    help = "Change the outside search settings, as on the admin's Settings page, and list the services."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name in OutsideForm.Meta.fields:
            field: Any = OutsideSettings._meta.get_field(name)
            parser.add_argument(f"--{name.replace('_', '-')}", help=field.help_text)

    def handle(self, *args: Any, **options: Any) -> None:
        settings = save_settings(
            **{name: options[name] for name in OutsideForm.Meta.fields if options[name] is not None}
        )
        for service in offered(settings):
            self.stdout.write(f"{service.name}: {service.host}{' (automatic)' * (service.name == settings.automatic)}")
