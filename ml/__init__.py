"""Model work on plain typed values. Nothing here imports Django."""
