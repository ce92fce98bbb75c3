"""Playing without a player: scripts, checks and the bot."""
