"""A long log, written straight into a stopped or idle server's database."""

import sqlite3
from contextlib import closing

from app.storage import formats
from engine.core.events import EVERYONE
from engine.core.words import Name
from engine.table.chat.lines import Voice


def fill_log(data_dir, table_id, lines):
    """Adds "Line 1" to "Line n", with a recent checkpoint as a played table has. The server must not hold the table."""
    voice = Voice(Name("Mio", "party"), "", EVERYONE)
    (path,) = data_dir.glob("*.sqlite3")
    with closing(sqlite3.connect(path)) as database, database:
        (last,) = database.execute(
            "SELECT coalesce(max(seq), 0) FROM entries WHERE table_id = ?", [table_id]
        ).fetchone()
        rows = (
            (table_id, last + number, formats.dump_events([voice.says(f"Line {number}", EVERYONE)]))
            for number in range(1, lines + 1)
        )
        database.executemany(
            "INSERT INTO entries (table_id, seq, at, seat, command, changes, events)"
            " VALUES (?, ?, 0, '', '{}', '{}', ?)",
            rows,
        )
        query = "SELECT format, records FROM checkpoints WHERE table_id = ? AND seq = ?"
        checkpoint = database.execute(query, [table_id, last]).fetchone()
        database.execute(
            "INSERT INTO checkpoints (table_id, seq, format, records) VALUES (?, ?, ?, ?)",
            [table_id, last + max(lines - 100, 1), *checkpoint],
        )
