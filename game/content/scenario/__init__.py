"""A level's conditions, goals, hints and triggers."""
