"""HERO Designer's .hdc files."""
