"""What a server's managers run: their tools, seasons and tournaments."""
