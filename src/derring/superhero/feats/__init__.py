"""One file for each feat, under its name."""
