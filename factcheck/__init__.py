"""Check a statement against a table or a text corpus, and show why."""
