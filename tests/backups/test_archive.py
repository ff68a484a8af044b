"""The backup file: what is read, what is refused, and how it is written."""

import codecs
import gzip
import stat
from hashlib import sha256

import pytest

from lucie.store import StoreError
from lucie.store.backup import archive
from tests.backups import sample

WHOLE = sample.FILE.read_bytes()


def signed(content):
    body = b"".join(content.splitlines(keepends=True)[:-1])
    return body + b'{"sha256":"%s"}\n' % sha256(body).hexdigest().encode()


def test_a_file_cut_at_any_byte_is_refused():
    for length in range(len(WHOLE.rstrip())):
        with pytest.raises(StoreError):
            sample.load(WHOLE[:length])


def test_a_file_with_any_byte_changed_is_refused():
    for place in range(len(WHOLE)):
        damaged = bytearray(WHOLE)
        damaged[place] ^= 0x10
        with pytest.raises(StoreError):
            sample.load(bytes(damaged))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b"REDIS0011", "not a Lucie backup"),
        (gzip.compress(WHOLE), "unpack it"),
        (WHOLE[:3000], "cut short"),
        (WHOLE + WHOLE, "damaged in line 18"),
        (WHOLE.replace(b'"Ada"', b'"Eve"'), "do not match"),
        (b'{"lucie_backup":2}\nanything', "backup format 2, newer than 1"),
        (signed(WHOLE.replace(b'"store_format":1', b'"store_format":9')), "store format 9, newer"),
        (signed(WHOLE.replace(b"lucie:club:", b"another:app:")), "damaged"),
        (signed(WHOLE.replace('Família"}'.encode(), b'not Base64","base64":true}', 1)), "damaged"),
        (signed(WHOLE.replace(b"7d2122c2818cec25", sample.ADA.encode())), "a key twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_reason(content, reason):
    with pytest.raises(StoreError, match=reason):
        sample.load(content)


@pytest.mark.parametrize(
    "content",
    [WHOLE.replace(b"\n", b"\r\n"), codecs.BOM_UTF8 + WHOLE, WHOLE.decode().encode("utf-16"), WHOLE.rstrip()],
    ids=["crlf", "bom", "utf-16", "no last line end"],
)
def test_a_file_that_went_through_another_system_reads_the_same(content):
    assert sample.load(content) == sample.load(sample.FILE)


def test_a_file_is_its_owners_alone_and_outlasts_a_write_that_fails(tmp_path):
    path, backup = tmp_path / "file", sample.load(sample.FILE)
    path.touch(0o644)
    archive.write(backup, path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    with pytest.raises(TypeError):
        archive.write(archive.Backup(1, [*backup.records, object()]), path)
    assert (sample.load(path), list(tmp_path.iterdir())) == (backup, [path])


def test_a_killed_backups_draft_is_cleared_by_the_next_and_no_other_file_is(tmp_path):
    for name in ("a[1].x3k9_q2z.unfinished", "a[1].notes.unfinished", "b.x3k9_q2z.unfinished"):
        (tmp_path / name).touch()
    archive.write(sample.load(sample.FILE), tmp_path / "a[1]")
    assert {one.name for one in tmp_path.iterdir()} == {
        "a[1]",
        "a[1].notes.unfinished",
        "b.x3k9_q2z.unfinished",
    }


@pytest.mark.parametrize("beginning", [b"", WHOLE[:3000]], ids=["no backup", "a backup's beginning"])
def test_a_huge_file_that_is_no_backup_is_refused_without_being_read(tmp_path, beginning):
    with (tmp_path / "huge").open("w+b") as file:
        file.write(beginning)
        file.truncate(2**31)
        file.seek(0)
        with pytest.raises(StoreError, match=r"not a Lucie backup|no text"), archive.read(file):
            pass
        assert file.tell() <= 2 * archive.CHUNK
