"""Reading the contract terms of a pack: topics, whose they are, and their values."""
