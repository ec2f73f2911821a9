"""Bringing claims into a project from a file."""
