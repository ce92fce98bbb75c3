"""Turns a world, and previews of changes to it, into what the renderer draws."""
