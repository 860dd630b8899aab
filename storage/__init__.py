"""The SQL tables and their migrations, the recipe graph, and files."""
