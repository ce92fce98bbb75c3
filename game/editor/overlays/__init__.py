"""The editor's overlays: facts about the level, drawn on the ground near the view."""
