"""The class in examples/class, and ways to hand work in. Its key is 3/8, 1/126, 3.35 and like."""

import csv
import json
import shutil
import zipfile

from support import ROOT, cli

ALL = "student,question,answer\n,Q1,3/8\n,Q2,1/126\n,Q3,3.35\n,Q4,like\n"
HALF = "student,question,answer\n,Q1,3/8\n,Q2,0.5\n,Q3,9\n,Q4,like\n"


def copy_the_class():
    shutil.copytree(ROOT / "examples/class", ".", dirs_exist_ok=True)


def signed(sheet, student):
    return sheet.replace("\n,", f"\n{student},", 1)


def download(files, name="in.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return name


def grades(options, assignment="hw3.ini"):
    done = cli(f"assignment {assignment} --format json --answers {options}")
    assert done.out, done.err
    everyone = json.loads(done.out)["grades"]
    by_student = {each["student"]: each for each in everyone}
    assert len(by_student) == len(everyone)
    return by_student


def scores(options, assignment="hw3.ini"):
    """The scores of those who handed something in."""
    everyone = grades(options, assignment).items()
    return {who: each["score"] for who, each in everyone if "Nothing" not in each.get("remark", "")}


def verdicts(grade):
    return [part["verdict"] for part in grade["parts"]]


def rows(name, delimiter=","):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))
