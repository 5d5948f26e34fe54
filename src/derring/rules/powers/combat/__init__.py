"""Initiative, and an attack from its first roll to its result."""
