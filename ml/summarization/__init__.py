"""Claim-specific summaries, in which every sentence cites its source."""
