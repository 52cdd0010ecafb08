"""The language of readings, and its proposer."""
