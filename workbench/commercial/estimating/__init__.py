"""From work packages to days of effort. Nothing here reads a rate or a price."""
