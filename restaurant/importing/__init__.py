"""Reading a restaurant's files. `reading.read_file` is the way in; only `saving` touches SQL."""
