"""Files in and out: a whole campaign, and spreadsheets."""
