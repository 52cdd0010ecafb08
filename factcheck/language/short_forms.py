"""Other ways to write a name: its adjective, its code, its abbreviation."""

from collections import defaultdict
from functools import cache

from factcheck.language.cues import words_of
from factcheck.language.tokens import keys
from factcheck.language.vectors import vectors
from factcheck.language.words import entries, word_list

Form = tuple[str, ...]


@cache
def short_forms() -> dict[str, list[tuple[Form, list[Form]]]]:
    """By its first word, each form with the others. A code that is also a word, such as "can", is only a target."""
    by_first_word = defaultdict(list)
    for line in word_list("words")["short_forms"]:
        forms = list(dict.fromkeys(keys(form) for form in entries(line)))
        for form in forms:
            written = " ".join(form)
            is_word = len(written) < 4 and form is not forms[0] and written != "us" and vectors().is_common(written)
            if len(written) > 1 and written not in words_of("stop") and not is_word:
                by_first_word[form[0]].append((form, [other for other in forms if other != form]))
    return dict(by_first_word)
