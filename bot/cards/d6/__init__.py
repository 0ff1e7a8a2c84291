"""The D6 game's own cards."""
