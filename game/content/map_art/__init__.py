"""A Tiled map's own art: which pictures it shows where, and whether each lies or stands."""
