"""SQL tables, a module per feature. Each change to one needs a migration."""
