"""What a spend is worth, now and kept for later. The table and the lab both ask."""
