"""How a transaction is run on each of SQLite and PostgreSQL."""
