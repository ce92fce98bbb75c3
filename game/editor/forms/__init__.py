"""The panels beside the map in which a level's scenario is written. The level reader judges what they write."""
