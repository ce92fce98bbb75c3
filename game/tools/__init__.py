"""Mouse gestures, turned into commands, edits and camera moves."""
