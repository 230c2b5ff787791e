"""Where each row stands, who has it, and what to do next."""
