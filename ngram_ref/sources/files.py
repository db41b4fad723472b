"""Reading a file as text, and replacing files whole or not at all."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from ..errors import NgramError, quoted

Path = str | os.PathLike[str]
DEFAULT_ENCODING = "utf-8-sig"


def path_text(path: Path) -> str:
    if not isinstance(path, (str, os.PathLike)):
        raise NgramError(f"Expected the name of a file, not {quoted(path)}.")
    return os.fspath(path)


def extension(path: str) -> str:
    """In lower case, and looking through `.gz`."""
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]


def display_name(path: str) -> str:
    return "Standard input" if path == "-" else path


def read_text(path: str, encoding: str = DEFAULT_ENCODING) -> str:
    """A file's text, with every line end as a newline. `-` is standard input."""
    try:
        text = _read_bytes(path).decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise NgramError(
            f"{display_name(path)}, line {line}, is not {encoding.removesuffix('-sig')} text. "
            "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
        ) from None
    except NgramError:
        raise
    except (LookupError, ValueError):
        raise NgramError(
            f"--encoding {quoted(encoding)} cannot decode text. Try utf-8, cp1252 or utf-16."
        ) from None
    # Files joined end to end keep a byte-order mark where each began.
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return lines.removeprefix("\ufeff").replace("\n\ufeff", "\n")


def _read_bytes(path: str) -> bytes:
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
    if not path.lower().endswith(".gz"):
        return data
    import gzip
    import zlib

    try:
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise NgramError(f"{path} is not a whole gzip file ({error}). Get it again.") from None


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def encoded(chunks: Iterable[str]) -> Iterator[bytes]:
    """UTF-8 whatever the locale, in pieces large enough to write quickly."""
    chunks = iter(chunks)
    while batch := list(islice(chunks, 10_000)):
        yield "".join(batch).encode("utf-8", "backslashreplace")


def same_file(one: str, other: str | int) -> bool:
    """The other may be an open file's descriptor."""
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return os.path.abspath(one) == os.path.abspath(str(other))


def write_files(contents: Mapping[str, Iterable[str]]) -> None:
    """Write each beside its place, and move them in only when all are complete."""
    drafts: dict[str, str] = {}
    path = ""
    try:
        for path, chunks in contents.items():
            if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
                _write(path, path, chunks)  # a device is not to be replaced; the rest fail here
                continue
            target = os.path.realpath(path)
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
    with open(place, "wb") as file:
        if name.lower().endswith(".gz"):
            import gzip

            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
                packed.writelines(encoded(chunks))
        else:
            file.writelines(encoded(chunks))
