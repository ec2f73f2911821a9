from django.db import models


class Role(models.TextChoices):
    JOURNALIST = "journalist"
    EDITOR = "editor"
    ANNOTATOR = "annotator"
    ADMIN = "admin"


DESCRIPTIONS = {
    Role.JOURNALIST: "checks claims and adds sources",
    Role.EDITOR: "all that a journalist does, and approves and publishes",
    Role.ANNOTATOR: "sees only their annotation projects",
    Role.ADMIN: "manages people, projects and models",
}

# The people who work on claims and sources. Being an admin does not open those.
DESK = (Role.JOURNALIST, Role.EDITOR)
