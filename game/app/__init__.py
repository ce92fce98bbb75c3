"""The window, its loop and its screens."""
