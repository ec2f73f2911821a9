from factdesk.corpus.models.collection import Collection
from factdesk.corpus.models.document import Document, Sentence, Version
from factdesk.corpus.models.upload import Upload

__all__ = ["Collection", "Document", "Sentence", "Upload", "Version"]
