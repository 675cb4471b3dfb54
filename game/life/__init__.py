"""The immutable values that all other layers share: cells, rules, matrices and patterns."""
