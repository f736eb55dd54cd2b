"""Pixels: one canvas of palette indices, on which only what changed is painted again."""
