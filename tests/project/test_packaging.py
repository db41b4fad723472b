import os
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile

import pytest

from support import ROOT

pytestmark = pytest.mark.packaging


def run(*command, **options):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.check_output(list(map(str, command)), env=env, **options).decode()


@pytest.fixture
def project(tmp_path):
    unwanted = shutil.ignore_patterns(".git", ".tox", ".venv", ".*cache", "__pycache__", "build")
    return shutil.copytree(ROOT, tmp_path / "project", ignore=unwanted)


def lab_once_installed(source, tmp_path):
    venv.create("env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", "-q", source)
    return run(scripts / "ngram-ref", "lab")


def test_from_a_wheel_built_from_the_source_distribution(project, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", "dist", project)
    (wheel,), (source,) = tmp_path.glob("dist/*.whl"), tmp_path.glob("dist/*.tar.gz")
    with zipfile.ZipFile(wheel) as built, tarfile.open(source) as packed:
        assert {"ngram_ref/py.typed", "ngram_ref/LICENSE"} <= set(built.namelist())
        names = {name.partition("/")[2] for name in packed.getnames()}
    assert {"tox.ini", "fixtures/golden/lab.yaml", "tests/support.py"} <= names
    assert 'is "ngram"' in lab_once_installed(wheel, tmp_path)


def test_from_a_git_url(project, tmp_path):
    git = ["git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in ("init -q", "add .", "commit -q -m test"):
        run(*git, *step.split())
    assert 'is "ngram"' in lab_once_installed(f"git+{project.as_uri()}", tmp_path)
