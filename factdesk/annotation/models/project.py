from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from factdesk.accounts.models import User
from factdesk.common.text import tidy
from factdesk.corpus.models import Collection

PER_CENT = [MinValueValidator(0), MaxValueValidator(100)]
MAX_GUIDELINES = 50_000


def guidelines(task: str) -> str:
    return (settings.FIXTURES / "annotation" / f"{task}.md").read_text(encoding="utf-8")


def writing_guidelines() -> str:
    return guidelines("writing")


def labelling_guidelines() -> str:
    return guidelines("labelling")


class ProjectQuerySet(models.QuerySet["Project"]):
    def visible_to(self, person: User) -> "ProjectQuerySet":
        """Admins lead every project. All that a project holds is as restricted as its collection."""
        readable = self.filter(collection__in=Collection.objects.visible_to(person)).select_related("collection")
        return readable if person.is_admin else readable.filter(members__user=person, members__is_active=True)

    def called(self, name: str) -> "Project | None":
        return self.filter(name__iexact=tidy(name)).first()


class Project(models.Model):
    name = models.CharField(max_length=100)
    description = models.CharField(
        max_length=300, blank=True, help_text="Annotators see it, and so does the data card."
    )
    collection = models.ForeignKey(Collection, models.PROTECT, related_name="projects")
    five_way_share = models.FloatField(
        "labelled five ways, %", default=4, validators=PER_CENT, help_text="These claims measure agreement."
    )
    super_share = models.FloatField(
        "by super-annotators, %", default=1, validators=PER_CENT, help_text="These measure the evidence."
    )
    lease_minutes = models.PositiveIntegerField(
        "lease, in minutes",
        default=20,
        validators=[MinValueValidator(1), MaxValueValidator(7 * 24 * 60)],
        help_text="A task left idle for this long goes back into the queue.",
    )
    has_practice = models.BooleanField("start each labeller with a practice round", default=True)
    suggests_evidence = models.BooleanField("show labellers the evidence that a model suggests", default=False)
    is_paused = models.BooleanField("pause: hand out no tasks", default=False)
    writing_guidelines = models.TextField(default=writing_guidelines, max_length=MAX_GUIDELINES)
    labelling_guidelines = models.TextField(default=labelling_guidelines, max_length=MAX_GUIDELINES)
    created = models.DateTimeField(auto_now_add=True)

    objects = ProjectQuerySet.as_manager()

    class Meta:
        ordering = [Lower("name")]
        constraints = [
            models.UniqueConstraint(
                Lower("name"), name="one_project_per_name", violation_error_message="That name is taken."
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.pk])


class Member(models.Model):
    """Someone who leaves is only made inactive, so that their answers keep their author."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    writes = models.BooleanField("writes claims", default=True)
    labels = models.BooleanField("labels claims", default=True)
    is_super = models.BooleanField("super-annotator", default=False)
    is_active = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def pseudonym(self) -> str:
        return pseudonym(self.pk)


def pseudonym(member: int) -> str:
    """Exports get published, so they name nobody."""
    return f"annotator-{member}"
