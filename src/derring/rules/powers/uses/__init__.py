"""What is this game's own in using a power. The rest is in `superhero/uses/`."""
