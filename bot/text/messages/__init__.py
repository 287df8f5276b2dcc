"""Messages for Discord, a module for each subject."""
