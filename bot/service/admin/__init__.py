"""Running the bot: settings, what is kept, and start-up."""
