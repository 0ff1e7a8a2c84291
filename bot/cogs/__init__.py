"""Where the bot joins discord.py: the slash commands and their groups, and the events that it listens to."""
