import pytest

from saves.media import Disk, Little, Nvm


@pytest.fixture
def nvm():
    return Nvm()


@pytest.fixture
def disk(monkeypatch):
    return Disk().install(monkeypatch)


@pytest.fixture
def little(monkeypatch):
    return Little().install(monkeypatch)


@pytest.fixture(params=["nvm", "disk", "little"])
def medium(request):
    return request.getfixturevalue(request.param)
