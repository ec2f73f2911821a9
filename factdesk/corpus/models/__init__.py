from factdesk.corpus.models.collection import Collection, Trust
from factdesk.corpus.models.document import Document, Image, Publisher, Redirect, Version
from factdesk.corpus.models.intake import Intake
from factdesk.corpus.models.outside import OutsideSettings
from factdesk.corpus.models.sentence import Sentence

__all__ = [
    "Collection",
    "Document",
    "Image",
    "Intake",
    "OutsideSettings",
    "Publisher",
    "Redirect",
    "Sentence",
    "Trust",
    "Version",
]
