"""The fixed-width layout. Its code blocks are a contract, and English in every language."""
