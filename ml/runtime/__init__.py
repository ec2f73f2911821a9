"""Fetching, preparing and running models on whatever hardware is at hand."""
