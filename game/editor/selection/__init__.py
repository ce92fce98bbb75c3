"""What is selected, and moving, copying and pasting it."""
