"""A section's trip to a writer as a Word file, and back."""
