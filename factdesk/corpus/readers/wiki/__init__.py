"""MediaWiki: its markup, its common templates, and its XML dumps."""
