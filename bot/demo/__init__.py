"""`trusty demo`: a sample evening through the real cogs, on simcord's simulated Discord."""
