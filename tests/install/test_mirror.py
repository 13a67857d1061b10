"""`cleave install` from a mirror, which is a folder or a server of the test's own."""

import json
import tarfile
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import pytest

from cleave.cli.main import main
from cleave.jdt import install
from cleave.jdt.runtime import own_runtime

FILES = {
    "jdtls": {"plugins/org.eclipse.jdt.ls.core_1.57.0.1.jar": ""},
    "openjdk": {"bin/java": "", "release": 'JAVA_VERSION="25.0.2"'},
}


def publish(folder, name, version):
    about = {"name": name, "version": version, "build": "0", "build_number": 0, "subdir": "noarch"}
    files = FILES.get(name, {name: ""})
    paths = {"paths_version": 1, "paths": [{"_path": f, "path_type": "hardlink"} for f in files]}
    files = files | {"info/index.json": json.dumps(about), "info/paths.json": json.dumps(paths)}
    package = folder / f"{name}-{version}-0.tar.bz2"
    with tarfile.open(package, "w:bz2") as archive:
        for path, text in files.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(text)
            archive.addfile(entry, BytesIO(text.encode()))
    return package.name, about | {"sha256": sha256(package.read_bytes()).hexdigest()}


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Its URL. Its packages are stand-ins, whose hashes are not the pinned ones."""
    monkeypatch.setenv("CLEAVE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    folder = tmp_path / "forge" / "noarch"
    folder.mkdir(parents=True)
    versions = install._VERSIONS | install._ALSO_ON_WINDOWS
    packages = dict(publish(folder, *each) for each in versions.items())
    (folder / "repodata.json").write_text(json.dumps({"packages": packages}))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    monkeypatch.setattr(SimpleHTTPRequestHandler, "log_message", lambda *_: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/forge"
        server.shutdown()


def test_the_variable_names_a_mirror(mirror, monkeypatch):
    monkeypatch.setattr(install, "_SHA256", {})
    monkeypatch.setenv("CLEAVE_MIRROR", mirror)
    assert main(["install"]) == 0
    assert own_runtime().java.release == 25


def test_a_mirror_with_another_jdt_ls_is_refused(mirror, capsys):
    assert main(["install", "--mirror", mirror]) == 2
    assert "no pinned build of jdtls" in capsys.readouterr().err
    assert own_runtime() is None


@pytest.mark.parametrize("path", ["/forge", "/t/secret/forge"])
def test_an_error_does_not_show_the_login(mirror, capsys, path):
    url = mirror.replace("//", "//someone:secret@").replace("/forge", path)
    assert main(["install", "--mirror", url]) == 2
    error = capsys.readouterr().err
    assert "127.0.0.1" in error
    assert "secret" not in error
