"""Reading a file as text, and replacing files whole or not at all."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module
from typing import Any

from ..core.errors import NgramError, quoted

Path = str | os.PathLike[str]
DEFAULT_ENCODING = "utf-8-sig"
_COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
NOT_TEXT = (
    ".zip .tar .tgz .7z .rar .zst .pdf .doc .docx .odt .rtf .pages .epub .ppt .pptx .ipynb "
    ".xls .xlsx .ods .numbers .png .jpg .jpeg .gif .svg .eps .pkl .parquet"
).split()
_DOCUMENT_OPENINGS = (b"%PDF-", b"{\\rtf", b"PK\3\4", b"BZh91AY")


def path_text(path: object) -> str:
    if not isinstance(path, (str, os.PathLike)):
        raise NgramError(f"Expected the name of a file, not {quoted(path)}.")
    return str(os.fspath(path))


def _compressor(path: str) -> str | None:
    return _COMPRESSORS.get(os.path.splitext(path.lower())[1])


def extension(path: str) -> str:
    """In lower case, and looking through `.gz`, `.bz2` or `.xz`."""
    unpacked = os.path.splitext(path)[0] if _compressor(path) else path
    return os.path.splitext(unpacked.lower())[1]


def matching(path: str) -> list[str]:
    """The files that a pattern such as dev/*.txt stands for. Windows leaves this to us."""
    if os.path.lexists(path) or {*"*?["}.isdisjoint(path):
        return [path]
    from glob import glob

    return sorted(glob(path, recursive=True)) or [path]


def files_in(path: str) -> list[str]:
    """Return a folder's files at any depth, without hidden ones. A file stands for itself."""
    if not os.path.isdir(path):
        return [path]
    from glob import escape, glob

    found = glob(os.path.join(escape(path), "**", "*"), recursive=True)
    files = [each for each in found if os.path.isfile(each) and "__pycache__" not in each]
    if not files:
        raise NgramError(f"{path} is an empty folder. Put the files in it.")
    return sorted(files)


def display_name(path: str) -> str:
    return "Standard input" if path == "-" else path


def bulk_work(paths: Iterable[str], is_command: bool = False) -> AbstractContextManager[None]:
    """Within this, work on large files goes faster."""
    if any(
        p.startswith("nltk:") or (os.path.isfile(p) and os.path.getsize(p) > 1e5) for p in paths
    ):
        from ..engine.process import collection_paused, own_process

        return own_process() if is_command else collection_paused()
    return nullcontext()


def read_text(path: str, encoding: str | None = DEFAULT_ENCODING) -> str:
    """A file's text, with every line end as a newline. `-` is standard input.

    With None for its encoding, the file is of a kind that is always UTF-8.
    """
    name, data = display_name(path), read_bytes(path)
    if extension(path) in NOT_TEXT or data.startswith(_DOCUMENT_OPENINGS):
        raise NgramError(
            f"{name} is an archive or a document, not plain text. Unpack it, or save it as CSV or "
            "as text, in UTF-8."
        )
    try:
        text = data.decode(encoding or DEFAULT_ENCODING)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _unreadable(f"{name}, line {line},", encoding, has_nuls=b"\0" in data) from None
    except (LookupError, ValueError):
        raise NgramError(
            f"`encoding` {quoted(encoding)} cannot decode text. Try utf-8, cp1252 or utf-16."
        ) from None
    if "\0" in text:
        raise _unreadable(name, encoding, has_nuls=True)
    # Files joined end to end keep a byte-order mark where each began.
    lines = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    return lines.removeprefix("\ufeff").replace("\n\ufeff", "\n")


def _unreadable(place: str, encoding: str | None, has_nuls: bool) -> NgramError:
    if encoding is None:
        return NgramError(f'{place} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".')
    if has_nuls:
        return NgramError(
            f"{place} is not plain text: it has NUL bytes. Unpack an archive, or save a document "
            "as text. If it is UTF-16 text, add `encoding=utf-16`."
        )
    return NgramError(
        f"{place} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its "
        "encoding, as in `encoding=cp1252`."
    )


def read_bytes(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read() if sys.stdin else b""
    if os.path.isdir(path):
        raise NgramError(f"{path} is a folder. Name the files in it.")
    try:
        with open(path, "rb") as file:
            data = file.read()
    except FileNotFoundError:
        raise NgramError(f"{path} does not exist. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise NgramError(f"{path} cannot be read: {reason(error)}.") from None
    if not (compressor := _compressor(path)):
        return data
    try:
        return bytes(import_module(compressor).decompress(data))
    except Exception as error:  # each of the three modules has errors of its own
        raise NgramError(
            f"{path} is not a whole {compressor} file ({error}). Get it again."
        ) from None


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def encoded(chunks: Iterable[Any]) -> Iterator[bytes]:
    """UTF-8 whatever the locale."""
    return (c.encode("utf-8", "backslashreplace") if isinstance(c, str) else c for c in chunks)


def is_device(path: str) -> bool:
    """Whether it is there, and is neither an ordinary file nor a folder: a pipe, say."""
    is_stream = re.match("/(dev/(std|fd/)|proc/)", os.path.abspath(path))
    is_stored = os.path.isfile(path) and not is_stream
    return os.path.exists(path) and not (is_stored or os.path.isdir(path))


def identity(file: str | int) -> object:
    """The same for every name of one file. It may be an open file's descriptor."""
    try:
        return os.stat(file)[1:3]
    except (OSError, ValueError):
        return os.path.realpath(str(file).replace("\0", ""))


def write_files(contents: Mapping[str, Iterable[Any]], make_folders: bool = False) -> None:
    """Write each beside its place, and move them in only when all are complete."""
    drafts: dict[str, str] = {}
    path = ""
    try:
        for path, chunks in contents.items():
            if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
                _write(path, path, chunks)  # a device is not to be replaced; the rest fail here
                continue
            target = os.path.realpath(path)
            if make_folders:
                os.makedirs(os.path.dirname(target), exist_ok=True)
            draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.part")
            drafts[draft] = target
            _write(draft, path, chunks)
            with suppress(FileNotFoundError):
                os.chmod(draft, os.stat(target).st_mode)
        for draft, path in drafts.items():
            os.replace(draft, path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NgramError(f"{path} cannot be written: {reason(error)}. It is as it was.") from None
    finally:
        for draft in drafts:
            with suppress(OSError):
                os.remove(draft)


def _write(place: str, name: str, chunks: Iterable[str]) -> None:
    pieces: Iterable[bytes] = encoded(chunks)
    if compressor := _compressor(name):
        options = {"mtime": 0, "compresslevel": 6} if compressor == "gzip" else {}
        pieces = [import_module(compressor).compress(b"".join(pieces), **options)]
    with open(place, "wb") as file:
        file.writelines(pieces)
