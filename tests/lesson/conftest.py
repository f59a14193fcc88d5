from functools import cache

import browsers
import pytest
from pages import BROWSERS, Page

import ferz


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    @cache
    def address_of(puzzle, **options):
        path = tmp_path_factory.mktemp("page") / "walk.html"
        ferz.explain(puzzle, path, **options)
        return path.as_uri()

    return address_of


@pytest.fixture(scope="module", params=BROWSERS)
def tab(request, written, tmp_path_factory):
    with getattr(browsers, request.param)(tmp_path_factory.mktemp(request.param)) as browser:
        yield Page(browser, written)


@pytest.fixture
def size():
    return 1366, 640


@pytest.fixture
def page(tab, size):
    """The tab, at the test's `size`. Afterwards it checks that the page raised no error, and asked for no address."""
    tab.resize(*size)
    yield tab
    assert tab.errors_and_requests() == []
