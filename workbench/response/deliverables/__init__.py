"""The board of what is handed in."""
