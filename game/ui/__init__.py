"""Panels, buttons and words over the world."""
