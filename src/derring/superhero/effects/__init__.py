"""One file for each effect, under its name."""
