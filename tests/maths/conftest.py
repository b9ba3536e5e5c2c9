from tests.browser.conftest import browser, verified_card, visit  # noqa: F401
