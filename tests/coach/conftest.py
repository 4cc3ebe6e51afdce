import pytest

from ft_widget import search


@pytest.fixture(autouse=True)
def one_thread():
    """The results are the same on one thread, and they take less processor time."""
    with search.one_thread():
        yield
