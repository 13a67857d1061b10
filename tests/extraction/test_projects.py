"""Extractions in whole projects. The jars here are real ones, in caches made for the test."""

import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from cleave.cli.main import main
from cleave.jdt.engine import Engine
from cleave.project.build.options import EngineOptions
from cleave.refusals import RefusalError
from tests.extraction.builds import dependency, pom

DEBIAN = Path("/usr/share/java")
DEBIANS_MAVEN = Path("/usr/share/maven-repo")
needs_debian_jars = pytest.mark.usefixtures("debian_jars")
SUBJECT = """
    package app;
    class Main {
        String f(java.io.File file) throws Exception {
            // <<<
            var text = org.apache.commons.io.FileUtils.readFileToString(file, "UTF-8");
            text = core.Texts.trim(text) + made.Version.NAME;
            // >>>
            return text;
        }
    }
"""
TEXTS = "package core; public class Texts { public static String trim(String s) { return s; } }"
VERSION = 'package made; public class Version { public static String NAME = "1"; }'


def require(is_there, what):
    if not is_there:
        missing = pytest.fail if os.environ.get("CLEAVE_REQUIRE_BUILD_TOOLS") else pytest.skip
        missing(f"needs {what}")


@pytest.fixture
def debian_jars():
    are_there = all((DEBIAN / name).exists() for name in ("lombok.jar", "commons-io.jar"))
    require(are_there, "Debian's liblombok-java and libcommons-io-java")


@needs_debian_jars
def test_a_maven_module_sees_its_siblings_generated_sources_and_jars(
    publish, write, extract_marked
):
    modules = "<modules><module>core</module><module>app</module></modules>"
    write("p/pom.xml", pom("my:top:1", more=modules))
    write("p/core/pom.xml", pom("my:core:1", dependency("some:io:2")))
    write("p/core/src/main/java/core/Texts.java", TEXTS)
    write("p/app/pom.xml", pom("my:app:1", dependency("my:core:1")))
    write("p/app/target/generated-sources/tool/java/made/Version.java", VERSION)
    path = write("p/app/src/main/java/app/Main.java", SUBJECT)
    with pytest.raises(RefusalError, match="lacks some:io:2: run `mvn test-compile`"):
        extract_marked(path)

    publish("some:io:2", jar=DEBIAN / "commons-io.jar")
    signature = "private static String piece(java.io.File file) throws IOException {"
    assert signature in extract_marked(path)


@needs_debian_jars
def test_a_gradle_module_does_too(publish, write, extract_marked):
    publish("some:io:2", jar=DEBIAN / "commons-io.jar", cache="gradle")
    write("p/settings.gradle", "include 'core', 'app'")
    write("p/core/build.gradle", "dependencies { api 'some:io:2' }")
    write("p/core/src/main/java/core/Texts.java", TEXTS)
    write("p/app/build.gradle", "dependencies { implementation project(':core') }")
    write("p/app/build/generated/sources/tool/java/main/made/Version.java", VERSION)
    assert "throws IOException {" in extract_marked(
        write("p/app/src/main/java/app/Main.java", SUBJECT)
    )


@needs_debian_jars
def test_lombok(publish, write, extract_marked):
    publish("org.projectlombok:lombok:1.18.24", jar=DEBIAN / "lombok.jar")
    write("p/pom.xml", pom("my:app:1", dependency("org.projectlombok:lombok:1.18.24")))
    source = """
        package app;
        @lombok.Data
        class Order {
            private String name;
            @lombok.SneakyThrows
            int f() {
                // <<<
                var upper = getName().toUpperCase();
                Thread.sleep(1);
                // >>>
                return upper.length();
            }
        }"""
    path = write("p/src/main/java/app/Order.java", source)
    with Engine(EngineOptions()) as engine:
        assert "private String piece() throws InterruptedException" in extract_marked(
            path, engine=engine
        )
        with pytest.raises(RefusalError, match="Lombok"):
            extract_marked(path, "setName", engine=engine)

        chained = """
            package app;
            @lombok.Builder(toBuilder = true)
            class Line {
                private String name;
                int f() {
                    // <<<
                    %s copy = toBuilder().build();
                    // >>>
                    return copy.hashCode();
                }
            }"""
        path = write("p/src/main/java/app/Line.java", chained % "Line")
        assert "private Line piece() {" in extract_marked(path, engine=engine)
        with pytest.raises(RefusalError, match=r"Lombok 1\.\d+\.\d+ cannot generate all members"):
            extract_marked(write("p/src/main/java/app/Line.java", chained % "var"), engine=engine)


@needs_debian_jars
def test_the_compiler_sees_into_an_android_archive(publish, write, extract_marked):
    jar = publish("some:io:2", cache="gradle")
    with ZipFile(jar.with_suffix(".aar"), "w") as archive:
        archive.write(DEBIAN / "commons-io.jar", "classes.jar")
    jar.unlink()
    assert "throws IOException {" in extract_marked(module(write, "build.gradle", "'some:io:2'"))


@needs_debian_jars
def test_and_into_a_folder_of_classes(write, extract_marked, engine, monkeypatch, tmp_path):
    with ZipFile(DEBIAN / "commons-io.jar") as archive:
        archive.extractall(tmp_path / "classes")
    monkeypatch.setattr(engine, "options", EngineOptions(classpath=(tmp_path / "classes",)))
    assert "throws IOException {" in extract_marked(module(write, "build.gradle", ""))


def module(write, script, text):
    write(f"p/{script}", text)
    write("p/src/main/java/core/Texts.java", TEXTS)
    write("p/src/main/java/made/Version.java", VERSION)
    return write("p/src/main/java/app/Main.java", SUBJECT)


@needs_debian_jars
def test_gradle_tells_a_computed_class_path_only_when_trusted(
    publish, write, extract_marked, engine, monkeypatch, tmp_path
):
    require(shutil.which("gradle"), "Gradle")
    script = f"""
        plugins {{ id 'java' }}
        file('{tmp_path}/ran').text = gradle.startParameter.offline
        dependencies {{ implementation files('{DEBIAN}/commons' + '-io.jar') }}
    """
    monkeypatch.setenv("GRADLE_USER_HOME", str(tmp_path / "gradle"))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    path = module(write, "build.gradle", script)
    before = sorted(path.parents[4].rglob("*"))
    with pytest.raises(RefusalError, match="--classpath"):
        extract_marked(path)
    assert not (tmp_path / "ran").exists()

    monkeypatch.setattr(engine, "options", EngineOptions(trusted=True))
    assert "throws IOException" in extract_marked(path)
    assert (tmp_path / "ran").read_text() == "true"
    assert sorted(path.parents[4].rglob("*")) == before


@needs_debian_jars
def test_maven_does_too_or_its_failure_is_reported(
    publish, write, extract_marked, engine, monkeypatch
):
    plugins = DEBIANS_MAVEN / "org/apache/maven/plugins/maven-compiler-plugin"
    require(shutil.which("mvn") and plugins.is_dir(), "Maven and its compiler plugin")
    plugin = (
        f"<artifactId>{plugins.name}</artifactId><version>{max(plugins.iterdir()).name}</version>"
    )
    build = f"<build><plugins><plugin>{plugin}</plugin></plugins></build>"
    # Only Maven reads these options, and Cleave does not see the cache that they name.
    write(
        "home/.mavenrc", f"MAVEN_OPTS='-Dmaven.repo.local={DEBIANS_MAVEN} -XX:TieredStopAtLevel=1'"
    )
    monkeypatch.setattr(engine, "options", EngineOptions(trusted=True))
    path = module(write, "pom.xml", pom("my:app:1", dependency("some:io:2"), more=build))
    with pytest.raises(RefusalError, match=r"Maven failed offline \(.*some:io:jar:2"):
        extract_marked(path)

    write("p/pom.xml", pom("my:app:1", dependency("commons-io:commons-io:debian"), more=build))
    before = sorted(path.parents[4].rglob("*"))
    assert "throws IOException" in extract_marked(path)
    assert sorted(path.parents[4].rglob("*")) == before


def test_fix_says_once_and_first_what_is_missing(
    publish, write, engine, shared_engine, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(engine, "gives_advice", True)  # so that it is put back
    write(
        "p/pom.xml", pom("my:app:1", dependency("a:first:1"), dependency("org.slf4j:slf4j-api:9"))
    )
    loops = "for (var x : log.all()) { if (x.ok()) { x.run(); x.stop(); log.info(x); } }\n" * 8
    for name in "AB":
        text = f"class {name} extends Logger {{ void f(Logger log) {{\n{loops}}} }}"
        write(f"p/src/main/java/app/{name}.java", f"package app; import org.slf4j.Logger; {text}")
    assert main(["fix", "--all", str(tmp_path / "p")]) == 0
    first, *rest = capsys.readouterr().err.splitlines()
    assert "lacks org.slf4j:slf4j-api:9: run `mvn test-compile` once" in first
    assert sum("might clash" in line for line in rest) == 2
    assert not any("--classpath" in line for line in rest)

    assert main(["doctor", str(tmp_path / "p")]) == 1
    report = capsys.readouterr().out
    assert "✗ Class path" in report
    assert "org.slf4j:slf4j-api:9: org.slf4j.Logger" in report
    publish("org.slf4j:slf4j-api:9", holds=["org.slf4j.Logger"])
    assert main(["doctor", str(tmp_path / "p")]) == 0
