"""Boards in and out."""
