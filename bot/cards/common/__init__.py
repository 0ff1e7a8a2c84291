"""The cards of both games."""
