import pytest
from filelock import FileLock
from tests.support import ROOT, adniflow


@pytest.fixture(scope="session")
def demo():
    """The default run on a laptop. It is kept, so that each make target need not repeat it."""
    folder = ROOT / "build/demo run é"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(ROOT / "build/demo.lock"):
        adniflow(folder, "run", "--cores", "2")
    return folder
