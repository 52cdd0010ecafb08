"""The language of readings: each operator with its execution and its English wording."""
