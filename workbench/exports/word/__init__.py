"""Writing Word files: their markup, their styles, and a firm's template."""
