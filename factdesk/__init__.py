"""FactDesk: a self-hosted desk for fact-checkers."""
