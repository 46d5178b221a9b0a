"""Benchmarks of the study."""

TASKS = []
