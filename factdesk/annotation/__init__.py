"""The annotation studio: from a collection to a FEVER data set (Thorne, sections 3.2 and 3.3)."""
