"""Keeping every test off the network. What it raises is no Exception, so nothing in the product can swallow it."""

import os
import socket
from ipaddress import ip_address

import pytest

from workbench.agents.engines import wire

_THIS_MACHINE = (None, "", "localhost", "0.0.0.0", "::")


def keep_offline(patch):
    # Without a key in the environment, a command that a test starts cannot reach Claude either.
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_") or name == "WORKBENCH_IN_HOUSE_KEY"]:
        patch.delenv(name)
    patch.setattr(wire, "transport", no_model)
    patch.setattr(socket, "getaddrinfo", only_here(socket.getaddrinfo, lambda host, *_, **__: host))
    for name in ("connect", "connect_ex"):
        patch.setattr(socket.socket, name, only_here(getattr(socket.socket, name), host_connected_to))


def no_model():
    """Even on this machine, where a developer may be running a real one."""
    pytest.fail("A test tried to reach a language model. Use the `service` fixture of tests/agents.")


def host_connected_to(_, address):
    return address[0] if isinstance(address, tuple) else None


def only_here(call, host_of):
    def guarded(*arguments, **options):
        host = host_of(*arguments, **options)
        if host not in _THIS_MACHINE and not _is_loopback(host):
            pytest.fail(f"A test tried to reach {host}.")
        return call(*arguments, **options)

    guarded.stays_here = True
    return guarded


def _is_loopback(host):
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False
