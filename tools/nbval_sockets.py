"""A pytest plug-in. Two kernels that start at once can be offered one TCP port, and one then dies.

So, where the system has them, nbval's kernels get socket files in a folder for each worker.
"""

import os
from functools import partial
from tempfile import TemporaryDirectory

import pytest


def pytest_configure(config: pytest.Config) -> None:
    if os.name == "posix":
        import nbval.kernel  # only now, as pytest wants to be the first to import its plug-ins

        folder = TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        sockets = {"transport": "ipc", "ip": os.path.join(folder.name, "kernel")}
        nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, **sockets)
