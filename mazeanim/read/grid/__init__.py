"""From a rectangle of symbols to walls and ends."""
