"""Reading the entries of a level's lists."""
