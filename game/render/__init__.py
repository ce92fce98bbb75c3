"""The software renderer: arrays in, arrays out."""
