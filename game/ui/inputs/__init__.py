"""Widgets that give a value: text boxes, steppers and drop-down lists, and the room in which they flow and scroll."""
