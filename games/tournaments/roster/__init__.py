"""Reading a roster from a spreadsheet, a CSV file or pasted text. It needs no database."""
