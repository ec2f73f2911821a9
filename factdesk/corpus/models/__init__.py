from factdesk.corpus.models.collection import Collection, Trust
from factdesk.corpus.models.document import Document, Publisher, Redirect, Version
from factdesk.corpus.models.image import Analysis, Copy, Image, Phrase
from factdesk.corpus.models.intake import Intake
from factdesk.corpus.models.outside import OutsideSettings
from factdesk.corpus.models.sentence import Sentence

__all__ = [
    "Analysis",
    "Collection",
    "Copy",
    "Document",
    "Image",
    "Intake",
    "OutsideSettings",
    "Phrase",
    "Publisher",
    "Redirect",
    "Sentence",
    "Trust",
    "Version",
]
