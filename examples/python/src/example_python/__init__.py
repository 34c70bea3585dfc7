import sqlite3
from pathlib import Path
from typing import Any

from mcp_server import DataToolOutput
from mcp_server.results import force_result, text_result

SOURCE = "https://example.org/library"


def register_tools(registry: Any) -> None:
    registry.set_plugin_info(
        description="Loans of a made-up library.",
        sample_questions=["Which genre was borrowed most in 2024?"],
    )
    database = sqlite3.connect(":memory:")
    database.executescript(Path(__file__).with_name("loans.sql").read_text())

    @registry.tool()
    def loans_by_genre(year: int | None = None) -> DataToolOutput:
        """How many books of each genre were borrowed, most first.

        Args:
            year: Only this year. Leave it out for all years.
        """
        query = "SELECT genre, sum(loans) FROM loans WHERE year = coalesce(?, year) GROUP BY 1 ORDER BY 2 DESC"
        rows = database.execute(query, [year]).fetchall()
        if not rows:
            return force_result(f"The library has no records for {year}.", source=SOURCE)
        genres, loans = zip(*rows, strict=True)
        return text_result(
            f"{genres[0]} leads, with {loans[0]:,} loans.",
            source=SOURCE,
            table=[["Genre", "Loans"], *rows],
            charts=[{"type": "bar", "title": "Loans", "labels": genres, "values": loans}],
        )
