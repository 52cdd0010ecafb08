"""Exit codes."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    REFUTED = 1  # only with --exit-status
    BAD_INPUT = 2
    UNVERIFIABLE = 3  # only with --exit-status
    CRASHED = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141
    TERMINATED = 143
