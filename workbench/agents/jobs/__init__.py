"""What each role asks of a language model, and how the checked replies enter the bid."""
