"""People, roles, one-time links, API tokens, and who may open which URL."""
