"""`page`: a static site on which the package runs in the browser."""

from ..core.errors import MAX_PAGE_TEXT, NgramError
from ..core.estimators.smoothing import OTHER_NAMES
from ..files.corpus import Corpus, kind_of
from ..files.disk import read_text
from ..reports.report import Report
from ..requests.models import model_options
from ..requests.options import Option
from ..requests.request import Request
from ..requests.texts import RequestedText
from ..web.form import fields
from ..web.lab_steps import LAB_TEXT
from ..web.runs import State
from ..web.site import site_files, write_site

EXAMPLE = "page corpus.txt --smoothing add-one --output site"
OPTIONS = {
    "page": [
        Option("output", "write the site in this folder", "FOLDER", required=True, to_folder=True),
        Option("pyodide", "copy Pyodide from here, so that the site needs no network", "FOLDER"),
    ],
    **model_options("per", "ties", "first_words"),
}


def report(request: Request) -> Report:
    folder = request.get("output")
    write_site(folder, site_files(_opening(request), request.commands, request.get("pyodide")))
    report = Report("The classroom page", "page")
    report.is_handout, report.fields = True, {"folder": folder}
    report.say(f"The site is in {folder}. Put that folder on any web host, or try it here:")
    report.say(f'python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    report.say("Then open http://127.0.0.1:8000 in a browser.")
    return report


def _opening(request: Request) -> State:
    """The corpus and the settings, as the page's fields hold them."""
    known = fields(request.commands)
    given = {name: value for name, value in request.given.items() if name in known}
    state = {"view": "table" if request.sources or given else "lab"}
    state |= {name: "on" if value is True else str(value) for name, value in given.items()}
    if "smoothing" in given:
        name, _, numbers = given["smoothing"].partition(":")
        state |= {
            "smoothing": OTHER_NAMES.get(name.lower(), name.lower()),
            "smoothing_numbers": numbers,
        }
    if vocabulary := given.get("vocabulary"):
        is_file = isinstance(vocabulary, str)
        text = read_text(vocabulary, request.get("encoding")) if is_file else ""
        state["vocabulary"] = text or " ".join(vocabulary.content[0])
    state |= _corpus(request) if request.sources else {"corpus": LAB_TEXT}
    if "tune" in given:
        held_out = RequestedText(request._replace(sources=given["tune"]))
        state["tune"] = "\n".join(map(_as_text, held_out.corpora))
    if len(state["corpus"]) > MAX_PAGE_TEXT:
        raise NgramError(
            f"The page takes up to {MAX_PAGE_TEXT:,} characters, and this corpus has "
            f"{len(state['corpus']):,}. Give a part of it, or use the other commands."
        )
    return state


def _corpus(request: Request) -> State:
    first, asked = request.sources[0], RequestedText(request)
    if isinstance(first, str) and not (request.sources[1:] or first.startswith("nltk:")):
        kind, text = kind_of(first, request.get("input")), read_text(first, request.get("encoding"))
        return {"corpus": text} | ({"input": kind} if kind != "lines" else {})
    state = {"corpus": "\n".join(map(_as_text, asked.corpora))}
    if not all(isinstance(each.content, str) for each in asked.corpora):
        state |= {"input": "", "tokenizer": request.get("tokenizer") or "whitespace"}
    return state


def _as_text(corpus: Corpus) -> str:
    content = corpus.content
    return content if isinstance(content, str) else "\n".join(map(" ".join, content))
