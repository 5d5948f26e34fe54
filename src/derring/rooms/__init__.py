"""The tables that are open, and their queues of moves. Nothing here knows how a request arrives."""
