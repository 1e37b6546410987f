"""People's own topics and pictures: reading them, and checking the words however they came."""
