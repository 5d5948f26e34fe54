"""Drawing a seat's view as HTML."""
