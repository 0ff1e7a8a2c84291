"""The commands of both games. Where the games differ, these ask `Game`."""
