"""Marks the classes that users may pickle."""

from typing import ForwardRef, TypeVar

_Class = TypeVar("_Class", bound=type)


def public(cls: _Class) -> _Class:
    """Makes its pickles name `castle` itself, so that they outlive any move of its module."""
    home, cls.__module__ = cls.__module__, "castle"
    for name, hint in cls.__annotations__.items():
        if isinstance(hint, str):  # `get_type_hints` must still look in the real module.
            cls.__annotations__[name] = ForwardRef(hint, module=home, is_class=True)
    for member in vars(cls).values():
        if isinstance(member, staticmethod):  # A pickle may call one, as of `Rules`.
            member.__func__.__module__ = "castle"
    return cls
