"""The playtest kit: a scenario as cards, rules and a score sheet for a real table."""
