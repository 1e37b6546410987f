"""Games in the public domain, in a folder each."""
