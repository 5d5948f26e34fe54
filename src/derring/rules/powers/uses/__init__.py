"""Using a power: declaring it, aiming it, resolving it and keeping it up."""
