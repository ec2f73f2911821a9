"""Scores for model output, one small function a formula."""
