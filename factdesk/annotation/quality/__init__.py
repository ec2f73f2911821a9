"""The figures that a lead watches."""
