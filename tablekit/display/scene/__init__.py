"""What lies where on the table, from one seat's side."""
