"""The draft as a whole, its numbered builds, and comparing them."""
