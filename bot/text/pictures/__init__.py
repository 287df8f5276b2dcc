"""Pictures of a table and of a balance. They hold no words, so they serve every language.

Import the module that you need: this file leaves Pillow unloaded.
"""
