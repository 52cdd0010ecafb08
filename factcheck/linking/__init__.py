"""Ties between a statement's words and a table."""
