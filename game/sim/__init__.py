"""The deterministic simulation: integers only, a fixed tick, and every change a command."""
