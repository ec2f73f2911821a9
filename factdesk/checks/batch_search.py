"""`predict --search`: an outside search for each claim, with the snapshots kept where they can be looked up."""

from django.core.exceptions import ValidationError

from factdesk.checks.predicting import Search
from factdesk.corpus.collections import named_or_new, refuse_demo
from factdesk.corpus.indexing import update_vectors
from factdesk.corpus.ingesting import Ingestion
from factdesk.corpus.models import Collection, OutsideSettings
from factdesk.corpus.outside.http import OutsideError
from factdesk.corpus.outside.services import service_named
from factdesk.corpus.readers.drafts import Problem


def outside_search(service_name: str, collection_name: str) -> Search:
    service = service_named(service_name, OutsideSettings.current())
    snapshots = named_or_new(collection_name or f"Found by {service.name}")
    refuse_demo(snapshots)

    def search(claim: str) -> list[Collection]:
        problems: list[Problem] = []
        ingestion = Ingestion(snapshots, problems.append)
        try:
            for item in service.search(claim):
                ingestion.add(item)
        except OutsideError as error:
            raise ValidationError(f"The search failed: {error}.") from None
        ingestion.finish()
        if problems and not ingestion.tally.total():
            raise ValidationError(f"None of the pages found could be read. {problems[0]}.")
        update_vectors(snapshots)
        return [snapshots] if snapshots.document_count else []

    return search
