"""A feature has one name, in Python and in each process. import-linter holds the layers."""

import pytest

from electroscope.features import NAMES
from support.client import ROOT

BELOW_FEATURES = {"app", "effects"}


def test_every_feature_folder_is_listed():
    folders = (ROOT / "controller" / "electroscope" / "features").glob("*/__init__.py")
    assert sorted(file.parent.name for file in folders) == sorted(NAMES)


@pytest.mark.parametrize("place", ["main/probes", "page/features", "supervisor/taps"])
def test_each_process_uses_the_features_names(place):
    entries = ROOT / "inject" / place
    folders = [one for one in entries.parent.iterdir() if one.is_dir() and one != entries]
    assert {one.name.partition(".")[0] for one in [*entries.iterdir(), *folders]} <= {*NAMES, *BELOW_FEATURES}


@pytest.mark.parametrize("folder", ["controller", "inject"])
def test_no_source_file_is_long(folder):
    files = [file for suffix in ("py", "cjs") for file in (ROOT / folder).rglob(f"*.{suffix}")]
    assert [file.name for file in files if len(file.read_text(encoding="utf-8").splitlines()) > 450] == []
