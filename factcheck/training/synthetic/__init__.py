"""Training records made by program: worded readings, and written claims on tables that lack what they need."""
