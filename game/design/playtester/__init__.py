"""Playtests, measurements and fits that go on behind a window, a game at a time."""
