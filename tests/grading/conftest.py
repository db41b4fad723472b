import pytest

from class_support import copy_the_class


@pytest.fixture(autouse=True)
def _class(_scratch_folder):
    copy_the_class()
