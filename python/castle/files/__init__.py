"""Handles users' files without harming them."""
