"""The table in a browser. `app` serves it, with the `web` extra; `in_browser` needs no server."""
