"""From days of effort to the price that is quoted."""
