"""The cards by which menus offer files, and their pictures."""
