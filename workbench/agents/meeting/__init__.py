"""The bid meeting: a blackboard, a protocol that is a pure state machine, the roles that speak, and its storage."""
