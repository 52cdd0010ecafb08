"""Checking claims against text: find documents, rank their sentences, judge the best."""
