import pytest

from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_json_lines, read_text, replacing

SETTINGS = InputSettings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("text", ["门店日报：日期、支付金额", "订单号\n金额\n", "☑ 销售额 ☐ 毛利 ①②③"])
def test_text_is_read_in_each_usual_encoding(tmp_path, encoding, text):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt", SETTINGS) == text


def test_utf8_that_looks_odd_is_still_utf8(tmp_path):
    (tmp_path / "a.txt").write_text('{"text": "Faë Nédü-Loçdânô"}', encoding="utf-8")
    assert "Faë Nédü-Loçdânô" in read_text(tmp_path / "a.txt", SETTINGS)


def test_a_binary_file_is_not_taken_for_text(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(255)))
    with pytest.raises(BadInput, match="known encoding"):
        read_text(tmp_path / "a.txt", SETTINGS)


def test_a_file_past_the_limit_is_refused_with_the_setting_to_raise(tmp_path):
    (tmp_path / "a.txt").write_text("four")
    with pytest.raises(BadInput, match=r"a\.txt.*inputs\.max_bytes"):
        read_text(tmp_path / "a.txt", InputSettings(max_bytes=3))


@pytest.mark.parametrize("line", ["[1]", "{", '{"a":' * 100_000], ids=["list", "cut", "deep"])
def test_a_bad_json_line_is_named(tmp_path, line):
    (tmp_path / "a.jsonl").write_text('{"a": 1}\r\n\n' + line)
    with pytest.raises(BadInput, match="line 3"):
        list(read_json_lines(tmp_path / "a.jsonl", SETTINGS))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a.txt") as aside:
        aside.write_text("new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_keeps_its_permissions_and_its_link(tmp_path):
    (real := tmp_path / "real.yaml").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.yaml").symlink_to(real)
    with replacing(link) as aside:
        aside.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)
