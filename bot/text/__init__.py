"""Every word that a player reads: a round, a refusal or a report in, text out."""
