"""Tests the Python reader in docs/format.md. `package-tests/format.sh` prepares its input files."""

import csv
import os
import unittest
from pathlib import Path

from reader import Table

TABLES_DIRECTORY = Path(os.environ["TABLES_DIRECTORY"])
METHOD_NAMES = {
    "opening": "probe_opening",
    "outcome": "probe",
    "winning_pick": "find_winning_pick",
    "distance": "probe_distance",
}


def run_query(table, row):
    method = getattr(table, METHOD_NAMES[row["query"]])
    try:
        answer = method(int(row["m_or_mask"]), int(row["total_or_remaining"]))
    except ValueError:
        return "refuse"
    return "none" if answer is None else str(answer)


class ReferenceReaderTest(unittest.TestCase):
    def test_answers_match_the_vectors(self):
        for kind in ["openings", "positions", "distances"]:
            table = Table((TABLES_DIRECTORY / f"{kind}-20.ciw").read_bytes())
            vectors = (TABLES_DIRECTORY / f"{kind}-20-vectors.csv").read_text()
            rows = list(csv.DictReader(vectors.splitlines()))
            self.assertLessEqual({"win", "loss", "draw", "refuse"}, {r["expected"] for r in rows})
            for row in rows:
                self.assertEqual(run_query(table, row), row["expected"], (kind, row))

    def test_openings_match_an_independent_search_for_each_trie_shape(self):
        cases = [line.split() for line in Path("cases.txt").read_text().splitlines()]
        self.assertEqual(len(cases), 6020)
        for path in ["positions-21.ciw", "../positions-22.ciw", "../distances-22.ciw"]:
            table = Table(Path(path).read_bytes())
            for m, total, expected in cases:
                is_win = table.probe_opening(int(m), int(total)) == "win"
                self.assertEqual(is_win, expected == "1", (path, m, total))

    def test_foreign_and_truncated_files_are_refused(self):
        data = (TABLES_DIRECTORY / "openings-20.ciw").read_bytes()
        for invalid_data in [b"", b"x" + data[1:], data[:8] + b"\3" + data[9:], data[:-1]]:
            with self.assertRaises(ValueError):
                Table(invalid_data)
