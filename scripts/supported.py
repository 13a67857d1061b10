"""Ends with status 0 if this Python can install Cleave, and else prints what is needed.

Any Python 3 must be able to run it, alone: the VS Code extension carries a copy.
"""

import platform
import sys
import sysconfig
from importlib.util import find_spec

OLDEST, NEWEST = (3, 11), (3, 14)
"""As `requires-python` has them. onnxruntime's wheels set the upper end."""
NEWEST_ON_INTEL_MAC = (3, 13)


def newest():
    is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    return NEWEST_ON_INTEL_MAC if is_intel_mac else NEWEST


def obstacle():
    """Says what is needed, or nothing."""
    oldest_name, newest_name = (".".join(map(str, each)) for each in (OLDEST, newest()))
    needed = "Cleave needs Python " + oldest_name + " to " + newest_name
    this = ", and " + sys.executable + " is "
    if not OLDEST <= sys.version_info[:2] <= newest():
        return needed + this + platform.python_version() + "."
    if sys.implementation.name != "cpython":
        return needed + this + "not CPython."
    if sys.maxsize < 2**32:
        return needed + this + "not a 64-bit build."
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return needed + this + "a free-threaded build, which its libraries do not support."
    if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        return needed + this + "built on musl, for which onnxruntime has no wheel. Use glibc."
    if not find_spec("ensurepip"):
        return needed + this + "without venv and pip. On Debian or Ubuntu, install python3-venv."
    return ""


if __name__ == "__main__":
    if obstacle():
        print(obstacle())
        sys.exit(1)
