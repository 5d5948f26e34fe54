"""The GM's last word, and what the GM is told before a tap."""
