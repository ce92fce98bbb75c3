"""Packs: levels in order, with the rules and art that they lay over a base."""
