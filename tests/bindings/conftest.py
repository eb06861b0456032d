"""The `packages` step of .ci/run installs both packages in the folder that WGSLC_PACKAGES names, and runs these."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def installed():
    return Path(os.environ["WGSLC_PACKAGES"])
