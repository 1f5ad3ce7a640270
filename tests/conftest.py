import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run all of each sampled set")


@pytest.fixture(scope="session")
def full(request):
    return request.config.getoption("--full")


@pytest.fixture
def random(request):
    """Seeded by the name of the test."""
    return Random(request.node.name)


@pytest.fixture
def sample(full, random):
    """Picks `count` of some items, in their order, or all of them under --full."""

    def pick(items, count):
        items = list(items)
        if full or len(items) <= count:
            return items
        return [items[i] for i in sorted(random.sample(range(len(items)), count))]

    return pick


@pytest.fixture(scope="session")
def vectors():
    """The folder of public known-answer files."""
    folder = os.environ.get("DUNNOCK_VECTORS")
    if not folder:
        pytest.skip("DUNNOCK_VECTORS is not set")
    assert Path(folder).is_dir(), f"DUNNOCK_VECTORS names no folder: {folder}"
    return Path(folder)
