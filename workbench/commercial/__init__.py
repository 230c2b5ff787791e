"""Estimates, prices, resourcing and contract risk."""
