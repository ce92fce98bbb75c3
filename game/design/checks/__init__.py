"""The parts of `check`. Each bound is optimistic, so that what it rules out is out of any player's reach."""
