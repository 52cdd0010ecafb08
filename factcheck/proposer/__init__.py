"""Enumerates the plausible readings of a statement. It aims at recall and does not choose."""
