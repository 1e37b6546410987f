"""What a simulation found: in words, tables, JSON, a web page and a spreadsheet."""
