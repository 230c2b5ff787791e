"""The buyer's own forms: what each place in them takes, and what goes there for one bid."""
