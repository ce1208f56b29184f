"""The table in a browser. It needs the `web` extra, and uses only castle's public names."""
