"""The land as it is drawn: its surface, what grows on it, its picture, and the world round it."""
