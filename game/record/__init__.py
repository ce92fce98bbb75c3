"""The command log, undo, saves and replays."""
