"""Everything that leaves this machine: fetching a page, and searching Wikipedia or the web."""
