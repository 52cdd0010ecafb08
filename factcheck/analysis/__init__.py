"""Metrics and reports on verdicts."""
