"""Use cases: whose round it is, whether they may, and what is paid. Each is one transaction."""
