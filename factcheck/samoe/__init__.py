"""The self-adaptive mixture of experts."""
