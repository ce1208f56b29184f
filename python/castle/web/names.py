"""What a player's name may be, and when two count as the same."""

from __future__ import annotations

import re
import unicodedata

from castle import BadValue

LONGEST_NAME = 32

# Persian and Indic words need joiners, as do emoji; the flags of regions are spelled with tags.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Python knows no emoji that is newer than itself, and calls it unprintable.
_EMOJI = re.compile("[\U0001f300-\U0001faff]")


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise BadValue(f"a name has at most {LONGEST_NAME} characters, and this has {len(name)}")
    if not fold(name):
        raise BadValue("a name needs at least one character that can be seen")
    for letter in _EMOJI.sub("", _JOINERS.sub("", name)):
        if not letter.isprintable():
            raise BadValue(f"a name cannot hold U+{ord(letter):04X}, which is not printable")
    return name


def fold(name: str) -> str:
    """The form in which two names count as the same. A joiner cannot be seen, so it is left out."""
    return " ".join(normal(_JOINERS.sub("", name)).casefold().split())


def normal(text: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", text)
