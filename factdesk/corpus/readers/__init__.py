"""One reader a file format. Each yields drafts and problems, and none touches the database."""
