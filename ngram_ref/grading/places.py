"""Groups the files that were handed in by where they lie: a folder, or a name from a download."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..core.errors import NgramError
from ..files.bundles import Member, folder_members, zip_members
from ..files.disk import display_name, extension, read_bytes

SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
# leeann_LATE_101_9002_hw.py. Text that was typed into Canvas is leeann_101_text.html.
_CANVAS = re.compile(
    r"(?P<name>[^\W\d_][^\s_]*)_(?:LATE_|late_)?(?P<user>[1-9]\d*)_"
    r"(?:[1-9]\d*_(?P<file>.+)|(?:text|link)\.html)"
)
# Ann Lee_101_assignsubmission_file: a folder, or the start of a file's name
_MOODLE = re.compile(
    r"(?P<name>.*?)_(?P<user>\d+)_assignsubmission_(?:onlinetext|[^\W_]+)(?:_(?P<file>.*))?"
)


class Place(NamedTuple):
    """Where some files lie, and all that this says about whose they are."""

    label: str  # the student's name, if nothing better is known
    is_own: bool = False  # it is one student's folder or upload, and not just a file's name
    user: str = ""  # the user's field, in a name from Canvas or Moodle
    person: str = ""  # the person's name there
    folder: str = ""  # the folder round a loose file, if that may be a student's
    path: str = ""  # a student's folder, of which the command may have named only some files


class Parcel(NamedTuple):
    place: Place
    files: list[Member]  # each under the name that the student gave it


def parcels(sources: list[str], but: Callable[[str], bool]) -> list[Parcel]:
    """Group all the files in these files, folders and zips, except those that `but` accepts."""
    found: dict[Place, list[Member]] = defaultdict(list)
    loose: dict[str, list[Member]] = defaultdict(list)  # under their folder's path
    for source in sources:
        for folder, member in _members(source, but, is_alone=len(sources) == 1):
            place, member = _placed(member, os.path.basename(folder))
            if place:
                found[place].append(member)
            else:
                loose[folder].append(member)
    are_students = _are_students(loose.values())
    for folder, files in loose.items():
        name = os.path.basename(folder)
        may_be_own = _may_be_one_students(files)
        for member in files:
            if are_students:
                place = Place(name, is_own=True, path=folder)
            else:
                place = Place(member.stem, folder=name if may_be_own else "")
            found[place].append(member)
    return [Parcel(place, files) for place, files in found.items()]


def _members(
    source: str, but: Callable[[str], bool], is_alone: bool
) -> Iterable[tuple[str, Member]]:
    """Yield each file, with the folder that its name starts from."""
    path = os.path.abspath(source)
    if os.path.isdir(source):
        yield from _unwrapped(path, folder_members(source, but))
    elif extension(source) == ".zip" and is_alone:
        yield from _unwrapped(path, zip_members(read_bytes(source), source))
    elif not but(source):
        if source != "-" and not os.path.exists(source):
            read_bytes(source)  # a mistyped name is no student, so stop with the usual error
        member = Member((os.path.basename(display_name(source)),), partial(read_bytes, source))
        yield from _unwrapped(os.path.dirname(path), [member])


def _unwrapped(path: str, members: list[Member]) -> Iterable[tuple[str, Member]]:
    """Pass over a single folder round everything, and open each loose zip of a whole class."""
    path, members = _within_one_folder(path, members)
    for member in members:
        inner_path, inner = _within_one_folder(os.path.join(path, member.name), _unzipped(member))
        if _are_a_class(inner):
            yield from ((inner_path, each) for each in inner)
        else:
            yield path, member


def _within_one_folder(path: str, members: list[Member]) -> tuple[str, list[Member]]:
    while _has_one_folder(members):
        path = os.path.join(path, members[0].parts[0])
        members = [member.within_its_folder() for member in members]
    return path, members


def _unzipped(member: Member) -> list[Member]:
    """List the files of a zip that lies in no student's place. A damaged one is reported later."""
    if member.extension == ".zip" and not member.parts[1:] and not _from_platform(member.name):
        with suppress(NgramError):
            return zip_members(member.read(), member.name)
    return []


def _are_a_class(members: list[Member]) -> bool:
    """Whether a zip's files are from a download, or have sheets in several folders."""
    folders = {each.parts[0] for each in members if each.parts[1:] and each.extension in SHEETS}
    return len(folders) > 1 or any(_from_platform(each.parts[0]) for each in members)


def _has_one_folder(members: list[Member]) -> bool:
    folders = {member.parts[0] if member.parts[1:] else "" for member in members}
    return len(folders) == 1 and all(folder and not _from_platform(folder) for folder in folders)


def _from_platform(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)


def _placed(member: Member, folder: str) -> tuple[Place | None, Member]:
    """Return the student's own place that a file lies in, if any, and the file as named there."""
    parts = (folder, *member.parts)
    for depth, part in enumerate(parts):
        if match := _from_platform(part):
            person, user = match["name"], match["user"]
            own_name = parts[depth + 1 :] or (match["file"] or part,)
            if not own_name[0].strip("."):
                own_name = (part,)
            return Place(f"{person}_{user}", True, user, person), member._replace(parts=own_name)
    if member.parts[1:]:
        return Place(member.parts[0], is_own=True), member.within_its_folder()
    return None, member


def _may_be_one_students(files: list[Member]) -> bool:
    return len({member.stem for member in files if member.extension in SHEETS}) < 2


def _are_students(folders: Collection[list[Member]]) -> bool:
    """Whether folders that were given one by one are students, as with `in/*` or `in/*/hw.py`.

    They are if two of them have a file of one name, and none has sheets of several names.
    """
    times = Counter(member.name for files in folders for member in files)
    return max(times.values(), default=0) > 1 and all(map(_may_be_one_students, folders))
