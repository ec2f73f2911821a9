from collections.abc import Iterable

from django.core.exceptions import ValidationError

from factdesk.checks.models import Claim
from factdesk.corpus.models import Collection


def draw_on(claim: Claim, collections: Iterable[Collection]) -> None:
    """From now on the claim is seen only by people who may read these. That must not shut out anyone at work on it."""
    involved = {claim.created_by_id, *claim.verdicts.values_list("author", flat=True)} - {None}
    new = set(collections) - {claim.attachments, *claim.attachments.draws_on.all()}
    for collection in new:
        if collection.restricted and not involved <= set(collection.readers.values_list("pk", flat=True)):
            raise ValidationError(
                f'Using "{collection}" would hide this claim from a colleague who has worked on it. '
                "Enter it again as a claim of your own."
            )
    claim.attachments.draws_on.add(*new)
