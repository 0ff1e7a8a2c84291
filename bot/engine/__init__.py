"""One action from start to end: who may, lock, draft, commit, and where its messages go. It knows no game."""
