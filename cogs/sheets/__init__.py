"""A club's spreadsheet in, and its games out. No I/O."""
