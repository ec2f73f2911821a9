from django.db import models


class SetupStep(models.Model):
    """Something done once only, such as loading the demo, which must stay gone when it is removed."""

    name = models.CharField(primary_key=True)

    def __str__(self) -> str:
        return self.name
