"""The pack of the open level: its order of levels, and the way to its zip."""
