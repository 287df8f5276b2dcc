"""Pictures of a table, and charts. A table has no words, so it serves every language.

Import the module that you need: this file leaves Pillow unloaded.
"""
