"""Maneuvers and tricks: a row of data each in `tricks.toml`, and hooks for what data cannot say."""
