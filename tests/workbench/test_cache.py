import pytest

from dunnock.cache import cached
from dunnock.compiling import texts_with_includes
from dunnock.tools import in_parallel


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DUNNOCK_CACHE", str(tmp_path / "cache"))


def test_an_entry_is_made_once_however_many_ask():
    made = []
    entries = in_parallel(lambda _: cached("shelf", ["input"], made.append), range(8))
    assert len(made) == len(set(entries)) == 1
    assert cached("shelf", ["other input"], made.append) != entries[0]


def test_an_interrupted_entry_is_made_again_from_nothing():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("shelf", ["input"], interrupted)
    entry = cached("shelf", ["input"], lambda folder: (folder / "whole").touch())
    assert [path.name for path in entry.iterdir()] == ["whole"]


def test_a_change_in_a_nested_include_changes_the_key(tmp_path):
    (tmp_path / "a.S").write_text('#include "b.inc"\n')
    (tmp_path / "b.inc").write_text('#include "c.inc"\n')
    (tmp_path / "c.inc").write_text("nop\n")
    before = texts_with_includes([tmp_path / "a.S"])
    (tmp_path / "c.inc").write_text("ret\n")
    assert texts_with_includes([tmp_path / "a.S"]) != before
