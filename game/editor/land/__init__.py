"""Changes to the land, as arithmetic on the few tiles that each touches."""
