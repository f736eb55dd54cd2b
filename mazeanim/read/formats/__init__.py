"""Formats that have a syntax of their own."""
