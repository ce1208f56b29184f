"""The one grammar for text, as castle writes it and as people type it."""
