"""Joining a Ray cluster, or starting one that keeps to this machine."""

import logging
import os
import secrets
import signal
import site
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

import ray

from ..errors import SproutsError


@contextmanager
def secluded(home: str) -> Iterator[None]:
    """Ray's processes that start meanwhile listen on loopback alone, and call nobody.

    With its reports turned off, Ray still tells its makers so, and asks the clouds' metadata addresses where
    it is, unless it finds a launcher's file in the home folder. So it gets a home with an empty one.
    """
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    environment = {
        "HOME": home,
        "USERPROFILE": home,
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_USAGE_STATS_REPORT_URL": "",
        # Despite its name, this is Ray's switch for keeping to loopback on any system.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    _forget_token()
    with patch.dict(os.environ, environment), patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False):
        yield


def _forget_token() -> None:
    """Ray reads its token once in a process, though each cluster has its own."""
    import_module("ray._raylet").AuthenticationTokenLoader.instance().reset_cache()


@contextmanager
def connection(address: str | None, cores: int | None) -> Iterator[None]:
    """Uses the Ray that this process has joined, or else the one at `address`, or else a new one."""
    with ExitStack() as stack:
        if ray.is_initialized():
            pass
        elif address is None:
            home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            stack.callback(_forget_token)
            stack.callback(ray.shutdown)
            with secluded(home):
                _join("local", num_cpus=cores, num_gpus=0, include_dashboard=False)
        else:
            stack.callback(ray.shutdown)
            _join(address)
        yield


def _join(address: str, **options: Any) -> None:
    on_term = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
    except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
        raise SproutsError(f"cannot reach Ray at {address}: {error}") from error
    # Ray has put a stack dump in the place of the caller's handler.
    if callable(on_term) and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, on_term)
