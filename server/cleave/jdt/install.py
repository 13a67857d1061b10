"""Installs a pinned JDT LS and Java from conda-forge into the user's cache."""

import asyncio
import shutil
from pathlib import Path

from filelock import FileLock

from cleave.jdt.runtime import INSTALLED, Runtime, cache_folder, own_runtime
from cleave.project.build.options import EngineError, Progress

_VERSIONS = {"jdtls": "1.57.0", "openjdk": "25.0.2", "libzlib": "1.3.2"}
# Elsewhere a download is checked against the hash that the channel lists for that version.
_SHA256 = {
    ("jdtls", "noarch"): "7d7926153faa4c7c2225bd399b0e77ec8f85399e6fac910fddc91362012a28ed",
    ("openjdk", "linux-64"): "703aa71462f1b7b8804e1ba6f2663073c47808c693e8a912eb0ce3191ebe90fb",
    ("libzlib", "linux-64"): "eb8a0db0aa570124f7d2a93d7c7f596e3390df5e047818d873baad32985fc736",
}


def install(progress: Progress) -> Runtime:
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
            asyncio.run(_download(staging))
            (staging / "prefix").rename(target)
            shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise EngineError(f"cannot install JDT LS into {cache}: {error}") from error
    if runtime := own_runtime():
        return runtime
    raise EngineError(f"the download in {target} lacks JDT LS or Java; install them yourself")


async def _download(staging: Path) -> None:
    import rattler

    specs = [f"{name} =={version}" for name, version in _VERSIONS.items()]
    platforms = [rattler.Subdir.current(), rattler.Subdir("noarch")]
    try:
        gateway = rattler.Gateway(cache_dir=staging / "index")
        listed = await gateway.query(["conda-forge"], platforms, specs, recursive=False)
        builds = sorted((r for records in listed for r in records), key=lambda r: r.build_number)
        chosen = {
            record.name.normalized: record
            for record in builds
            if (digest := (record.sha256 or b"").hex())
            and _SHA256.get((record.name.normalized, record.subdir), digest) == digest
        }
        if missing := _VERSIONS.keys() - chosen.keys():
            raise LookupError(f"conda-forge offers no pinned build of {', '.join(sorted(missing))}")
        await rattler.install(
            list(chosen.values()),
            staging / "prefix",
            cache_dir=staging / "packages",
            execute_link_scripts=False,
            show_progress=False,
        )
    except Exception as error:  # rattler's errors share no base class
        reason = str(error).strip().splitlines()[0]
        raise EngineError(
            f"cannot download JDT LS: {reason}. Check the network, or install JDT LS and "
            "Java 21 or newer yourself and put both on the PATH"
        ) from error
