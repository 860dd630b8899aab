"""What the web role does before gunicorn forks."""

import os
from urllib.request import getproxies_environment

import pytest

from ops.roles import web


@pytest.mark.parametrize("of_system", [{}, {"https": "http://127.0.0.1:3128"}])
def test_on_macos_a_forked_worker_finds_the_proxies_in_its_environment(monkeypatch, of_system):
    """Python asks the system only when the environment names none, so it must name one even with no proxy."""
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {})
        patch.setattr(web.sys, "platform", "darwin")
        patch.setattr(web, "getproxies", lambda: of_system)
        web.WebServer("127.0.0.1:0", 1)
        found = getproxies_environment()
    assert found == {"no": "localhost", **of_system}
