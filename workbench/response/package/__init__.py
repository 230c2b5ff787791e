"""What goes to the buyer: its files, the rules on them, and the sealed candidates."""
