"""Powers as every game has them, and their uses."""
