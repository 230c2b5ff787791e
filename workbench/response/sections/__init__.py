"""The proposal's sections: their outline, their briefs, and the words that come back."""
