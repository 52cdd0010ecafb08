"""Makes the word vectors that linking uses."""
