"""Language models behind the roles' contracts: which one, at what cost, and what happens when it fails."""
