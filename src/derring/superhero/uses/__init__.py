"""Using a power that is stored as built: declaring it, aiming it, resolving it and keeping it up."""
