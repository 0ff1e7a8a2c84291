"""The language in which abilities are written: its grammar, its checks, and its plain English. It knows no campaign."""
