"""Laying a bid's work on a calendar, and against the people who are free."""
