"""Limits, results, and the call into the search core."""
