"""The log, the result and the rules, as sentences."""
