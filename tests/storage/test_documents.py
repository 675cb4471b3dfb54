import pytest

from game.base.errors import WorkError
from game.storage.documents import read_document, write_document


def volume(fields):
    return int(fields.get("volume", 5))


def test_what_is_written_is_read_and_nothing_is_the_default(home):
    path = home / "settings.json"
    assert read_document(path, volume) == (5, None)
    write_document(path, {"volume": 9, "name": "Жизнь\ud800"})
    assert read_document(path, dict) == ({"volume": 9, "name": "Жизнь\ud800"}, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_works(tmp_path, encoding):
    (tmp_path / "s.json").write_text('{"volume": 2}\r\n', encoding)
    assert read_document(tmp_path / "s.json", volume) == (2, None)


@pytest.mark.parametrize(
    "data",
    [b"", b'{"volume": ', b"[1]", b"\xff\x00\x81", b'{"volume": []}', b'{"version": "x"}', b"[" * 100_000],
)
def test_a_damaged_file_is_set_aside_and_never_over_another(tmp_path, data):
    path = tmp_path / "s.json"
    for aside in "s.json.damaged", "s.json.damaged-2":
        path.write_bytes(data)
        assert read_document(path, volume) == (5, f"s.json is damaged. It was set aside as {aside}.")
        assert (path.exists(), (tmp_path / aside).read_bytes()) == (False, data)


def test_a_newer_file_is_neither_used_nor_changed(tmp_path):
    path = tmp_path / "s.json"
    write_document(path, {"volume": 9}, version=2)
    value, notice = read_document(path, volume)
    assert (value, "newer" in notice) == (5, True)
    with pytest.raises(WorkError, match="newer"):
        write_document(path, {"volume": 1})
    assert read_document(path, volume, version=2) == (9, None)


def test_what_could_not_be_read_again_does_not_replace_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr("game.storage.documents.LARGEST_DOCUMENT", 100)
    write_document(path := tmp_path / "a.json", {"words": "few"})
    with pytest.raises(WorkError, match="too large"):
        write_document(path, {"words": "many" * 25})
    assert read_document(path, dict).value == {"words": "few"}
