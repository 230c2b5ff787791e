"""Finding what a written sentence claims."""
