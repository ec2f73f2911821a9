"""From a claim to the few sentences most likely to settle it."""
