"""English text to tokens, cue words and word vectors."""
