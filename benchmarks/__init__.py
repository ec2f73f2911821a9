"""Measurements for docs/benchmarks.md. Each takes its data folder as an argument."""
