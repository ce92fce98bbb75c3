"""MagicaVoxel's .vox."""
