"""Opening and querying tables. The working directory must hold positions-21.ciw."""

import multiprocessing
import pickle
import shutil
import sys
from functools import partial
from pathlib import Path

import caniwin
import pytest
from caniwin import DISTANCES, OPENINGS, POSITIONS, Game, Position, RankedPick, Table, TableError

TABLE_PATH = Path("positions-21.ciw")

map_without_verification = partial(Table.map, verify=False)
FILE_OPENERS = [Table.read, Table.map, map_without_verification]

requires_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/self/smaps")


@pytest.fixture
def table_copy(tmp_path):
    return Path(shutil.copy(TABLE_PATH, tmp_path))


@pytest.fixture
def damaged_table(table_copy):
    data = bytearray(table_copy.read_bytes())
    data[-1] ^= 1
    table_copy.write_bytes(data)
    return table_copy


def assert_covers_m_21(table):
    assert (table.kind, table.max_m) == ("positions", 21)
    assert table.can_i_win(21, 22) is False
    assert table.probe_opening(21, 22) == "loss"
    assert table.analyze_game(21, 22).line == [1, 21]
    assert Game(21, 22).outcome(table=table) == "loss"


def get_mapping_bytes(path, field_name):
    """Returns a field of /proc/self/smaps, such as Rss, for the first mapping of `path`."""
    mapping = Path("/proc/self/smaps").read_text().split(str(path))[1]
    kibibytes = mapping.split(f"\n{field_name}:")[1].split()[0]
    return int(kibibytes) * 1024


def get_proportional_set_size(table, path):
    """Returns this process's share of the pages of `table`, which is mapped from `path`."""
    assert table.max_m == 21
    return get_mapping_bytes(path, "Pss")


@pytest.mark.parametrize(
    ("table", "kind", "max_m"),
    [(OPENINGS, "openings", 32), (POSITIONS, "positions", 20), (DISTANCES, "distances", 20)],
)
def test_builtin_table_has_metadata_and_pickles_by_name(table, kind, max_m):
    assert (table.kind, table.max_m) == (kind, max_m)
    assert pickle.loads(pickle.dumps(table)) is table


@pytest.mark.parametrize("table", [POSITIONS, DISTANCES])
def test_best_picks_follow_best_line(table):
    position = Position.after(4, 6)
    analysis = table.analyze(position)
    assert analysis == caniwin.analyze(4, 6)
    assert analysis.picks[:2] == [RankedPick(1, "win", 3), RankedPick(2, "loss", 2)]
    assert table.winning_picks(position) == [1]
    assert table.sound_pick(position) == 1

    played_picks = []
    while (pick := table.best_pick(position)) is not None:
        played_picks.append(pick)
        position = position.play(pick)
    assert played_picks == analysis.line == [1, 2, 3]
    assert position.is_over
    assert table.probe(position) == "loss"


@pytest.mark.parametrize("open_table", FILE_OPENERS)
def test_table_from_file_answers_queries(open_table):
    assert_covers_m_21(open_table(TABLE_PATH))


@pytest.mark.parametrize("buffer_type", [bytes, bytearray, memoryview])
def test_table_from_buffer_answers_queries(buffer_type):
    assert_covers_m_21(Table(buffer_type(TABLE_PATH.read_bytes())))


@pytest.mark.parametrize("open_table", FILE_OPENERS)
def test_invalid_file_is_rejected(open_table, tmp_path):
    path = tmp_path / "invalid.ciw"
    with pytest.raises(FileNotFoundError, match="invalid.ciw"):
        open_table(path)
    for contents in b"", b"not a table" * 100, TABLE_PATH.read_bytes()[:-1]:
        path.write_bytes(contents)
        with pytest.raises(TableError, match="invalid.ciw"):
            open_table(path)


@pytest.mark.parametrize(
    "open_table", [Table.read, Table.map, lambda path: Table(path.read_bytes())]
)
def test_checksum_is_verified_by_default(open_table, damaged_table):
    with pytest.raises(TableError, match="damaged"):
        open_table(damaged_table)


def test_verify_false_skips_checksum_and_survives_pickling(damaged_table):
    table = Table.map(damaged_table, verify=False)
    assert pickle.loads(pickle.dumps(table)).max_m == 21


def test_unpickling_verifies_file_again(table_copy):
    pickled = pickle.dumps(Table.map(table_copy))
    data = bytearray(table_copy.read_bytes())
    data[-1] ^= 1
    table_copy.write_bytes(data)
    with pytest.raises(TableError, match="damaged"):
        pickle.loads(pickled)


def test_mapped_table_pickles_as_absolute_path(monkeypatch, tmp_path):
    table = Table.map(TABLE_PATH)
    monkeypatch.chdir(tmp_path)
    pickled = pickle.dumps(table)
    assert len(pickled) < 1000
    assert_covers_m_21(pickle.loads(pickled))


def test_owned_table_cannot_be_pickled():
    with pytest.raises(TypeError, match="Table.map"):
        pickle.dumps(Table.read(TABLE_PATH))


def test_mapped_table_survives_replacement_of_its_file(table_copy):
    table = Table.map(table_copy, verify=False)
    replacement = table_copy.with_name("replacement")
    replacement.write_bytes(b"")
    replacement.replace(table_copy)
    assert_covers_m_21(table)


@requires_linux
def test_verify_false_does_not_read_whole_file(table_copy):
    table = Table.map(table_copy, verify=False)
    assert table.max_m == 21
    assert get_mapping_bytes(table_copy, "Rss") < table_copy.stat().st_size / 2


@requires_linux
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_worker_shares_pages_with_parent(start_method, table_copy):
    with multiprocessing.get_context(start_method).Pool(1) as pool:
        table = Table.map(table_copy)
        worker_share = pool.apply(get_proportional_set_size, (table, table_copy))
    # Verification has made every page resident in both processes, so each is charged for half.
    assert worker_share == pytest.approx(table_copy.stat().st_size / 2, rel=0.01)
