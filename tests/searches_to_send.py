"""Searches that a worker process can import."""

import os
import time


def niceness(cancel):
    return os.nice(0)


def never_end(note, cancel):
    note.write_text(str(os.getpid()))
    time.sleep(60)


def die(table, position, cancel):
    if os.getpid() != table:
        os._exit(1)
    cancel.is_set()  # Uses up the brief try.
