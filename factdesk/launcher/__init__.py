"""Embedded PostgreSQL, first-start set-up and process supervision."""
