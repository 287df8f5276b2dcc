"""/manage export: the standings as a CSV file that a spreadsheet opens safely."""

import codecs
import csv
import io
import re

from bot.model.managing import ExportRow
from bot.text.message import Document, Message
from bot.text.reader import Reader

_COLUMNS = ("rank", "member_id", "name", "chips", "wins", "losses", "draws", "net_chips")
_MOST_EXPORTED_BYTES = 10_000_000  # Discord takes 10 MiB.
# A spreadsheet may split a line at any of these, whatever the quotes around it.
_FORMULA = re.compile(r"(^|[,;\t\r\n])([\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def export_message(reader: Reader, rows: list[ExportRow]) -> Message:
    if not rows:
        return Message(
            reader.say("Nobody is on the leaderboard yet, so there is nothing to export.")
        )
    file = io.BytesIO()
    # With the mark at its start, Excel knows that it is UTF-8.
    text = codecs.getwriter("utf-8-sig")(file)
    csv.writer(text).writerow(_COLUMNS)
    # The quotes keep an id's tab from being taken for a separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    ranks: dict[int, int] = {}
    written = 0
    for user_id, name, chips, *results in rows:
        if file.tell() > _MOST_EXPORTED_BYTES:
            break
        written += 1
        harmless = _FORMULA.sub(r"\1'\2", name or "")
        # Excel rounds a number to 15 digits. A tab makes the id text there, and a program that
        # parses it as a number skips the tab as white space.
        member_id = f"{user_id}\t"
        writer.writerow([ranks.setdefault(chips, written), member_id, harmless, chips, *results])
    content = reader.count("The top {n} player.", "The top {n} players.", written)
    refused = reader.say("Discord would not take the file. Please try again in ten minutes.")
    return Message(content, document=Document("standings.csv", file.getvalue(), refused))
