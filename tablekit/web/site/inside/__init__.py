"""The Python that runs in a published site's workers: one has the tables, and one the bots."""
