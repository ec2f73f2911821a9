from django.db import models

from factdesk.corpus.models import Collection


class Batch(models.Model):
    """Carries a `POST /predict` to a worker and its answers back. It is deleted once they are sent."""

    claims = models.JSONField()
    collections = models.ManyToManyField(Collection, related_name="+")
    predictions = models.JSONField(null=True)
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{len(self.claims)} claims"
