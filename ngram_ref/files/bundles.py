"""The files in a folder or a zip. A zip is read in memory, and never unpacked on the disk."""

import io
import os
import re
import zipfile
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..core.errors import NgramError
from .disk import extension, files_in, read_bytes

MOST_FILES = 50_000  # in one zip
MOST_BYTES = 100_000_000  # in one file of a zip, once unpacked


class Member(NamedTuple):
    """A file, which is read only if it is needed."""

    parts: tuple[str, ...]  # its folders and its name. None of them leads out of a folder.
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def extension(self) -> str:
        return extension(self.parts[-1])

    @property
    def stem(self) -> str:
        return os.path.splitext(self.parts[-1])[0]

    def within_its_folder(self) -> "Member":
        return self._replace(parts=self.parts[1:])


def folder_members(folder: str, but: Callable[[str], bool]) -> list[Member]:
    """List the files at any depth, except those whose path `but` accepts."""
    members = []
    for path in files_in(folder):
        parts = tuple(os.path.relpath(path, folder).split(os.sep))
        if not but(path) and not _is_litter(parts):
            members.append(Member(parts, partial(read_bytes, path)))
    return members


def zip_members(data: bytes, name: str) -> list[Member]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception as error:  # a damaged file can fail anywhere in the library
        raise NgramError(f"{name} is not a whole zip ({error}). Get it again.") from None
    entries = archive.infolist()
    if len(entries) > MOST_FILES:
        raise NgramError(f"{name} has over {MOST_FILES:,} files. Split it into smaller zips.")
    members = []
    for entry in entries:
        parts = _safe_parts(entry.filename)
        if parts and not entry.filename.endswith(("/", "\\")) and not _is_litter(parts):
            members.append(Member(parts, partial(_unpacked, archive, entry, parts[-1])))
    return sorted(members, key=lambda member: member.parts)


def _safe_parts(name: str) -> tuple[str, ...]:
    """Split a name, and drop all that could lead out of a folder: `..`, a root and a drive."""
    parts = re.split(r"[/\\]", name)
    return tuple(part.replace(":", "_") for part in parts if part.strip(". "))


def _is_litter(parts: tuple[str, ...]) -> bool:
    """Whether a program left the file there: it is hidden, or a cache, or Excel's lock."""
    return any(part.startswith((".", "~$", "__MACOSX", "__pycache__")) for part in parts)


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> bytes:
    if entry.file_size > MOST_BYTES:
        raise NgramError(f"{name} unpacks to over {MOST_BYTES // 10**6} MB, so it was not read.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)  # the last step checks the checksum
    except Exception as error:
        raise NgramError(f"{name} cannot be unpacked ({error}). Get it again.") from None
