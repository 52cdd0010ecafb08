"""The extractor that encodes executed readings, and the checker built on it."""
