"""The toolbar along the bottom of the editor, and the status under the minimap."""
