"""The editor's playtests: their panel, and what they show on the map."""
