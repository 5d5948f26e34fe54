"""What each seat sees and is offered."""
