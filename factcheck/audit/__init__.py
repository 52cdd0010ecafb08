"""Checking a whole document against its data."""
