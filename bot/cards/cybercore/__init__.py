"""Cybercore's own cards."""
