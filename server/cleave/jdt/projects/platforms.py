"""The Java class library that a project is compiled against."""

import re
import subprocess
from functools import cache

from cleave.jdt.runtime import Java, users_javas

_NEWEST_KNOWN = 25
_JDK_PACKAGE = re.compile(r"(?:javax?|jdk|sun|com\.sun|org\.(?:w3c|xml|ietf|jcp))\.")


def java_for(release: int, is_stated: bool, fallback: Java) -> Java:
    """The very release if it is stated and installed; else the user's own, if it is new enough."""
    javas = [java for java in users_javas() if release <= java.release <= _NEWEST_KNOWN]
    exact = [java for java in javas if is_stated and java.release == release]
    return next(iter(exact + javas), fallback)


def module_holding(package: str, java: Java) -> str:
    """The JDK's own sources compile only as a patch of their module."""
    return _modules(java).get(package, "") if _JDK_PACKAGE.match(package) else ""


@cache
def _modules(java: Java) -> dict[str, str]:
    command = [str(java.executable), "-Xlog:module=trace", "--add-modules=ALL-SYSTEM", "-version"]
    log = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    created = re.findall(r"creation of package (\S+) for module (\S+)", log)
    return {package.replace("/", "."): module for package, module in created}
