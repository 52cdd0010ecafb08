"""Each path timed beside its peer, in the same run."""
