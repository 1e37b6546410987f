"""What to draw, worked out once from views for every front end. All text here is printable."""
