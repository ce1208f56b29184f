"""Whole numbers of any type, such as NumPy's."""

import operator
from typing import Any


def plain(value: Any) -> Any:
    """An integer of any type as an `int`. Anything else, a bool too, comes back as it is."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return value
    if getattr(value, "dtype", None) == "bool":  # NumPy 1 would count it as 0 or 1.
        return value
    try:
        return operator.index(value)
    except TypeError:  # An array has the method, and refuses.
        return value
