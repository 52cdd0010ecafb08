"""The one exception that stands for a user's mistake."""


class FactcheckError(Exception):
    """Bad input. The message is one line that names the cause and the place."""
