"""The files of the static site, and writing them without harm to any others."""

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
    parts = form_parts(response["shown"]) | {"opening": escape(json.dumps(opening))}
    parts |= {part: response["panels"][0][part] for part in ("main", "detail")}
    parts["corpus"] = parts["corpus"].replace(
        "</textarea>", f"{escape(state['corpus'])}</textarea>"
    )
    page = Template(contents["index.html"].decode()).substitute(parts)
    contents |= {"index.html": page.encode(errors="replace"), "report.css": CSS.encode()}
    return contents | {"ngram_ref.zip": _zipped(package)} | (_pyodide(pyodide) if pyodide else {})


def _sources(folder: Any, path: str) -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _sources(each, f"{path}/{each.name}")
        elif each.name.endswith(".py") or each.name == "LICENSE":
            yield f"{path}/{each.name}", each.read_bytes()


def _zipped(package: Any) -> bytes:
    """Under its usual name, whatever this copy is called, and with no dates."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in _sources(package, "ngram_ref"):
            zipped.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _pyodide(folder: str) -> dict[str, bytes]:
    loader = "pyodide.asm.mjs"
    loader = loader if os.path.exists(os.path.join(folder, loader)) else "pyodide.asm.js"  # older
    for name in (*_PYODIDE, loader):
        if not os.path.isfile(os.path.join(folder, name)):
            raise NgramError(
                f"`pyodide` needs Pyodide's own folder, and {folder} has no {name}. Run "
                f"npm install pyodide@{PYODIDE_VERSION}, and give node_modules/pyodide."
            )
    return {f"pyodide/{n}": read_bytes(os.path.join(folder, n)) for n in (*_PYODIDE, loader)}


def write_site(folder: str, contents: dict[str, bytes]) -> None:
    """A file is ours to replace only if it is still as we wrote it."""
    if not folder or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise NgramError(
            f"`output` needs a folder, and {folder or 'that'} is none. Choose another."
        )
    record = os.path.join(folder, _RECORD)
    try:
        ours = dict(json.loads(read_bytes(record))["ngram-ref"]) if os.path.lexists(record) else {}
    except (ValueError, TypeError, KeyError):
        raise _not_ours(record) from None
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    for name in hashes:
        path = os.path.join(folder, name)
        if os.path.lexists(path):
            found = os.path.isfile(path) and hashlib.sha256(read_bytes(path)).hexdigest()
            if os.path.islink(path) or found not in (ours.get(name), hashes[name]):
                raise _not_ours(path)
    written = {os.path.join(folder, name): [data] for name, data in contents.items()}
    text = json.dumps({"ngram-ref": ours | hashes}, indent=1, sort_keys=True)
    write_files(written | {record: [text.encode()]}, make_folders=True)


def _not_ours(path: str) -> NgramError:
    return NgramError(
        f"{path} is not as we wrote it, so nothing was written. Move it, or choose "
        f"another `output`."
    )
