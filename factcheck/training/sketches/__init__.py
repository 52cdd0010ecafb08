"""Training claims from sketches: invented tables, and sentences with open slots and a formula for their truth."""
