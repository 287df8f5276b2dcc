"""How long things are kept. The privacy page promises these."""

DAY = 24 * 60 * 60
HISTORY_DAYS = 30
FORGOTTEN_DAYS = 7
RECEIPT_SECONDS = 60 * 60
