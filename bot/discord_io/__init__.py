"""Between Discord and the engine: interactions in, messages out, and all that can fail on the way."""
