"""The state of a match, and the verbs that change it."""
