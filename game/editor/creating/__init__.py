"""The way into the editor: making a level or a pack, and finding one to open."""
