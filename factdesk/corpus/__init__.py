"""Collections of versioned documents: reading, storing, indexing and searching them."""
