"""What the firm knows across bids: rates, policy, resourcing, past deals, patterns and house style."""
