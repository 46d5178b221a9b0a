"""Readers that turn what users bring into tidy tables."""
