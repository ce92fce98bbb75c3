"""The campaign map: a painted country with a place for each level."""
