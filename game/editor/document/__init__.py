"""The text of the level that is open, and what is read from it. An edit costs what it touches."""
