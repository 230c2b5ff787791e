"""Evaluations of the gate and the roles, on made-up cases or a firm's own."""
