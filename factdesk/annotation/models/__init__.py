from factdesk.annotation.models.claim import Claim
from factdesk.annotation.models.project import Member, Project
from factdesk.annotation.models.task import Slot, Task
from factdesk.annotation.models.upload import Upload

__all__ = ["Claim", "Member", "Project", "Slot", "Task", "Upload"]
