import pytest

from tests.support.mock_model import MockModel


@pytest.fixture
def model(monkeypatch):
    with MockModel() as mock:
        for name, value in mock.environment.items():
            monkeypatch.setenv(name, value)
        yield mock
