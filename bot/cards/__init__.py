"""Results into text, embeds and buttons, fitted to Discord's limits."""
