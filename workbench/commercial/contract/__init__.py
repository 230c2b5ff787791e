"""Contract risk: the legal playbook, the register of clauses set against it, and promises that go beyond it."""
