"""The commissioned layout. Its code blocks are a contract, and English in every language."""
