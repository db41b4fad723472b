import shutil

import pytest

from support import CORPORA


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, with a copy of the corpora."""
    shutil.copytree(CORPORA, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
