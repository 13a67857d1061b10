"""Installs a pinned JDT LS and Java from conda-forge into the user's cache."""

import asyncio
import os
import re
import shutil
from pathlib import Path

from filelock import FileLock

from cleave.jdt.runtime import INSTALLED, Runtime, cache_folder, own_runtime
from cleave.project.build.options import EngineError, Progress

_VERSIONS = {"jdtls": "1.57.0", "openjdk": "25.0.2", "libzlib": "1.3.2"}
_ALSO_ON_WINDOWS = {"vc14_runtime": "14.51.36247"}
# Elsewhere a download is checked against the hash that the channel lists for that version.
_SHA256 = {
    ("jdtls", "noarch"): "7d7926153faa4c7c2225bd399b0e77ec8f85399e6fac910fddc91362012a28ed",
    ("openjdk", "linux-64"): "703aa71462f1b7b8804e1ba6f2663073c47808c693e8a912eb0ce3191ebe90fb",
    ("libzlib", "linux-64"): "eb8a0db0aa570124f7d2a93d7c7f596e3390df5e047818d873baad32985fc736",
    ("vc14_runtime", "win-64"): "4e4cb599cdc41bf2109d1464c127b5bcbddf548ce3e322e612afb691338b48f8",
}
_SECRETS = re.compile(r"(?<=//)[^/\s]*@|/t/[^/\s]+")
"""The login or token in a mirror's URL, which must not reach a build's log."""


def install(progress: Progress, mirror: str = "") -> Runtime:
    """Does nothing if they are there already. Raises `EngineError`."""
    cache = cache_folder()
    target, staging = cache / INSTALLED, cache / "installing"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "install.lock"):
            if runtime := own_runtime():
                return runtime
            # The target appears only when it is whole, so an interrupted install starts afresh.
            for leftover in (staging, *cache.glob("jdtls-*")):
                shutil.rmtree(leftover, ignore_errors=True)
            progress("Downloading JDT LS and Java (170 MB)")
            channel = mirror or os.environ.get("CLEAVE_MIRROR") or "conda-forge"
            asyncio.run(_download(staging, channel))
            (staging / "prefix").rename(target)
            shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise EngineError(f"cannot install JDT LS into {cache}: {error}") from error
    if runtime := own_runtime():
        return runtime
    raise EngineError(f"the download in {target} lacks JDT LS or Java; install them yourself")


async def _download(staging: Path, channel: str) -> None:
    import rattler

    platforms = [rattler.Subdir.current(), rattler.Subdir("noarch")]
    versions = _VERSIONS | (_ALSO_ON_WINDOWS if platforms[0].is_windows else {})
    specs = [f"{name} =={version}" for name, version in versions.items()]
    try:
        gateway = rattler.Gateway(cache_dir=staging / "index")
        listed = await gateway.query([channel], platforms, specs, recursive=False)
        builds = sorted((r for records in listed for r in records), key=lambda r: r.build_number)
        chosen = {
            record.name.normalized: record
            for record in builds
            if (digest := (record.sha256 or b"").hex())
            and _SHA256.get((record.name.normalized, record.subdir), digest) == digest
        }
        if missing := versions.keys() - chosen.keys():
            raise LookupError(f"{channel} offers no pinned build of {', '.join(sorted(missing))}")
        await rattler.install(
            list(chosen.values()),
            staging / "prefix",
            cache_dir=staging / "packages",
            execute_link_scripts=False,
            show_progress=False,
        )
    except Exception as error:  # rattler's errors share no base class
        reason = _SECRETS.sub("", str(error).strip().partition("\n")[0])
        raise EngineError(
            f"cannot download JDT LS: {reason}. Check the network, set CLEAVE_MIRROR to a mirror "
            "of conda-forge, or install JDT LS and Java 21 or newer and put both on the PATH"
        ) from error
