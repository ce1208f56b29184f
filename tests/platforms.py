"""Marks for tests that only some systems can run."""

import os

import pytest

posix_only = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX terminals, signals or files"
)
