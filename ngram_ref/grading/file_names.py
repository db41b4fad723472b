"""Names for students' files. An id is text from outside, and may hold anything."""

import hashlib
import re
from collections import Counter


def file_names(students: list[str]) -> dict[str, str]:
    """For each, a name that is safe on any system, and that no other has in any letter case.

    >>> file_names(["s01", "../x"])
    {'s01': 's01', '../x': 'x-d6b96a97'}
    """
    folded = Counter(student.lower() for student in students)
    names = {}
    for student in students:
        safe = re.sub(r"[^A-Za-z0-9_@.-]+", "_", student).strip("._-")[:60]
        is_device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", safe)
        if safe != student or is_device or folded[student.lower()] > 1:
            mark = hashlib.sha256(student.encode(errors="replace")).hexdigest()[:8]
            safe = f"{safe.replace('.', '_') or 'student'}-{mark}"
        names[student] = safe
    return names
