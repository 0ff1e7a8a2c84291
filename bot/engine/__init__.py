"""One action from start to end: who may, load, apply the rules, commit. Nothing here knows Discord."""
