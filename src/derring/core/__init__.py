"""The engine: state, moves, chance and the journal. It does no I/O and knows no game."""
