"""Build the static site's files, and write them without overwriting anyone else's."""

import hashlib
import io
import json
import os
import zipfile
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from ..core.errors import MAX_PAGE_TEXT, NgramError
from ..files.disk import read_bytes, write_files
from ..reports.html import CSS
from .form import form_parts
from .responses import respond
from .visits import TOO_LONG, State

PYODIDE_VERSION = "314.0.8"
_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_RECORD = "ngram-ref-files.json"  # what we wrote, each file with its hash


def site_files(state: State, pyodide: str | None) -> dict[str, bytes]:
    response = respond(state)
    if response["error"]:
        raise NgramError(response["error"]["text"])
    package = files(__package__.rpartition(".")[0])
    contents = {each.name: each.read_bytes() for each in (package / "web" / "static").iterdir()}
    opening = {
        "state": state,
        "response": response,
        "pyodide": "pyodide/" if pyodide else _CDN,
        "limit": MAX_PAGE_TEXT,
        "tooLong": TOO_LONG,
    }
    page = _filled_page(contents["index.html"].decode(), opening)
    contents["index.html"] = page.encode(errors="replace")
    contents["report.css"] = CSS.encode()
    contents["ngram_ref.zip"] = _zipped(package)
    if pyodide:
        contents |= _pyodide(pyodide)
    return contents


def _filled_page(template: str, opening: dict[str, Any]) -> str:
    """Fill in the form and the first result, so that they show before Python has loaded."""
    response = opening["response"]
    parts = form_parts(response["shown"])
    parts["opening"] = escape(json.dumps(opening))
    parts["main"] = response["panels"][0]["main"]
    parts["detail"] = response["panels"][0]["detail"]
    corpus = escape(opening["state"]["corpus"])
    parts["corpus"] = parts["corpus"].replace("</textarea>", f"{corpus}</textarea>")
    return Template(template).substitute(parts)


def _sources(folder: Any, path: str) -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _sources(each, f"{path}/{each.name}")
        elif each.name.endswith(".py") or each.name == "LICENSE":
            yield f"{path}/{each.name}", each.read_bytes()


def _zipped(package: Any) -> bytes:
    """Zip the package as ngram_ref, whatever this copy is called, and with no timestamps."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in _sources(package, "ngram_ref"):
            zipped.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _pyodide(folder: str) -> dict[str, bytes]:
    """Read the files that the page needs from a local copy of Pyodide."""
    loader = "pyodide.asm.mjs"
    if not os.path.exists(os.path.join(folder, loader)):
        loader = "pyodide.asm.js"  # its name in older versions
    names = (*_PYODIDE, loader)
    for name in names:
        if not os.path.isfile(os.path.join(folder, name)):
            raise NgramError(
                f"`pyodide` needs Pyodide's own folder, and {folder} has no {name}. Run "
                f"npm install pyodide@{PYODIDE_VERSION}, and give node_modules/pyodide."
            )
    return {f"pyodide/{name}": read_bytes(os.path.join(folder, name)) for name in names}


def write_site(folder: str, contents: dict[str, bytes]) -> None:
    """Write the site, unless that would replace a file that was edited or is not ours."""
    if not folder or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise NgramError(
            f"`output` needs a folder, and {folder or 'that'} is none. Choose another."
        )
    record = os.path.join(folder, _RECORD)
    recorded = _recorded_hashes(record)
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    for name in hashes:
        path = os.path.join(folder, name)
        if os.path.lexists(path) and not _has_hash(path, [recorded.get(name), hashes[name]]):
            raise _not_ours(path)
    written = {os.path.join(folder, name): [data] for name, data in contents.items()}
    text = json.dumps({"ngram-ref": recorded | hashes}, indent=1, sort_keys=True)
    written[record] = [text.encode()]
    write_files(written, make_folders=True)


def _recorded_hashes(record: str) -> dict[str, str]:
    """Read the hash of each file that an earlier run wrote."""
    if not os.path.lexists(record):
        return {}
    try:
        return dict(json.loads(read_bytes(record))["ngram-ref"])
    except (ValueError, TypeError, KeyError):
        raise _not_ours(record) from None


def _has_hash(path: str, hashes: list[str | None]) -> bool:
    """Return whether a path is a regular file, not a link, with one of these hashes."""
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    return hashlib.sha256(read_bytes(path)).hexdigest() in hashes


def _not_ours(path: str) -> NgramError:
    return NgramError(
        f"{path} is not the page's own file, or has been edited, so nothing was written. "
        "Move it, or choose another `output`."
    )
