"""The word lists beside this file."""

from importlib.resources import files


def _words(name: str) -> frozenset[str]:
    return frozenset(files(__package__).joinpath(f"{name}.txt").read_text("utf-8").split())


STOPWORDS, PRONOUNS = _words("stopwords"), _words("pronouns")
