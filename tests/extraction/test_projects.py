"""Build files are read, never run. The jars here are real ones, in caches made for the test."""

import os
import shutil
from pathlib import Path

import pytest

from cleave.java.outline import parse
from cleave.jdt.engine import Engine
from cleave.jdt.runtime import cache_folder
from cleave.project.build.finding import Projects
from cleave.project.build.options import EngineOptions
from cleave.refusals import RefusalError

DEBIAN = Path("/usr/share/java")
needs_debian_jars = pytest.mark.skipif(
    not all((DEBIAN / name).exists() for name in ("lombok.jar", "commons-io.jar")),
    reason="needs Debian's liblombok-java and libcommons-io-java",
)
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


def dependency(coordinates, more=""):
    tags = zip(("groupId", "artifactId", "version"), coordinates.split(":"), strict=False)
    return f"<dependency>{''.join(f'<{t}>{v}</{t}>' for t, v in tags)}{more}</dependency>"


def pom(name, *dependencies, more=""):
    group, artifact, version = name.split(":")
    return f"""<project xmlns="http://maven.apache.org/POM/4.0.0"><modelVersion>4.0.0</modelVersion>
        <groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>
        <dependencies>{"".join(dependencies)}</dependencies>{more}</project>"""


def managing(*dependencies):
    listed = f"<dependencies>{''.join(dependencies)}</dependencies>"
    return f"<dependencyManagement>{listed}</dependencyManagement>"


@pytest.fixture
def publish(tmp_path, write, monkeypatch):
    """Puts an artifact into the Maven or the Gradle cache of an empty home folder."""
    monkeypatch.setenv("CLEAVE_CACHE", str(cache_folder()))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("GRADLE_USER_HOME", raising=False)

    def publish(name, *dependencies, more="", jar=None, gradle=False):
        group, artifact, version = name.split(":")
        in_gradle = f".gradle/caches/modules-2/files-2.1/{group}/{artifact}/{version}/0a1b"
        in_maven = f".m2/repository/{group.replace('.', '/')}/{artifact}/{version}"
        stem = f"home/{in_gradle if gradle else in_maven}/{artifact}-{version}"
        write(f"{stem}.pom", pom(name, *dependencies, more=more))
        shutil.copy(jar, write(f"{stem}.jar", "")) if jar else write(f"{stem}.jar", "")

    return publish


@pytest.fixture
def project_of(runtime):
    def project_of(path, **options):
        return Projects().of(path, parse(path.read_text()), EngineOptions(**options), runtime.java)

    return project_of


def test_maven_dependencies_follow_mavens_rules(publish, write, project_of):
    excluding = (
        f"<exclusions>{dependency('x:excluded').replace('dependency', 'exclusion')}</exclusions>"
    )
    inner = [dependency(f"x:{name}:1") for name in ("inner", "excluded", "near")]
    inner += [dependency("x:tests:1", "<scope>test</scope>")]
    publish("x:outer:1", *inner, dependency("x:optional:1", "<optional>true</optional>"))
    publish("x:bom:1", more=managing(dependency("x:outer:1"), dependency("x:inner:2")))
    for name in ("inner:1", "inner:2", "near:1", "near:3", "excluded:1", "tests:1", "optional:1"):
        publish(f"x:{name}")
    bom = managing(dependency("x:bom:1", "<type>pom</type><scope>import</scope>"))
    properties = (
        "<properties><near>3</near><maven.compiler.source>1.7</maven.compiler.source></properties>"
    )
    direct = dependency("x:outer", excluding), dependency("x:near:${near}"), dependency("x:gone:1")
    write("p/pom.xml", pom("my:app:1", *direct, more=bom + properties))

    project = project_of(write("p/src/main/java/app/Main.java", "package app; class Main {}"))
    assert [jar.name for jar in project.jars] == ["outer-1.jar", "near-3.jar", "inner-2.jar"]
    assert (project.missing, project.release, project.level) == (("x:gone:1",), 7, 8)


def test_gradle_scripts_are_read_with_their_catalog(publish, write, project_of):
    for name in ("plain:1", "named:2", "listed:3", "bundled:4", "upgraded:6", "commented:1"):
        publish(f"x:{name}", gradle=True)
    write("p/settings.gradle.kts", "")
    write("p/gradle.properties", "plainVersion=1\n")
    catalog = """
        versions = { three = "3" }
        bundles = { all = ["the-bundled"] }
        [libraries]
        the-listed = { module = "x:listed", version.ref = "three" }
        the-bundled = "x:bundled:4"
    """
    write("p/gradle/libs.versions.toml", catalog)
    script = """
        java { toolchain { languageVersion = JavaLanguageVersion.of(11) } }
        dependencies {
            implementation("x:plain:$plainVersion")
            api group: 'x', name: 'named', version: '2'
            compileOnly(libs.the.listed)
            testImplementation(libs.bundles.all)
            implementation "x:upgraded:5"
            // implementation("x:commented:1")
        }"""
    write("p/app/build.gradle", script)

    project = project_of(write("p/app/src/main/java/app/Main.java", SUBJECT))
    names = ["plain-1", "named-2", "listed-3", "bundled-4", "upgraded-6"]
    assert ([jar.stem for jar in project.jars], project.release) == (names, 11)


def test_cycles_and_broken_poms_do_no_harm(publish, write, project_of):
    publish("x:a:1", dependency("x:b:1"))
    publish("x:b:1", dependency("x:a:1"), dependency("../..:escape:1"))
    own_parent = "<parent><artifactId>app</artifactId><relativePath>.</relativePath></parent>"
    loop = "<properties><v>${v}${v}</v></properties><modules><module>.</module></modules>"
    write(
        "p/pom.xml",
        pom("my:app:${v}", dependency("x:a:1"), dependency("x:c:${v}"), more=own_parent + loop),
    )
    source = write("p/src/main/java/app/Main.java", SUBJECT)
    assert [jar.stem for jar in project_of(source).jars] == ["a-1", "b-1"]
    write("p/pom.xml", "<project>")
    assert "not valid XML" in project_of(source).origin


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
    with pytest.raises(RefusalError, match="the local caches lack some:io:2"):
        extract_marked(path)

    publish("some:io:2", jar=DEBIAN / "commons-io.jar")
    signature = "private static String piece(java.io.File file) throws IOException {"
    assert signature in extract_marked(path)


@needs_debian_jars
def test_a_gradle_module_does_too(publish, write, extract_marked):
    publish("some:io:2", jar=DEBIAN / "commons-io.jar", gradle=True)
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


def test_an_agent_is_never_taken_from_the_project(publish, write, project_of, monkeypatch):
    monkeypatch.setattr("cleave.project.build.caches._DEBIAN", Path("/nonexistent"))
    write("p/build.gradle", "")
    jar, source = write("p/libs/lombok.jar", ""), write("p/src/main/java/app/Main.java", SUBJECT)
    assert project_of(source).lombok is None
    assert project_of(source, classpath=(jar,)).lombok is None
    assert project_of(source, trusted=True).lombok == jar


@needs_debian_jars
def test_the_build_tool_runs_only_when_trusted(
    write, extract_marked, engine, monkeypatch, tmp_path
):
    script = f"""#!/bin/sh
        echo "$@" > {tmp_path}/ran
        for word; do
            case $word in -Dmdep.outputFile=*) echo {DEBIAN}/commons-io.jar > "${{word#*=}}";; esac
        done
    """
    write("bin/mvn", script).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    write("p/pom.xml", pom("my:app:1"))
    write("p/src/main/java/core/Texts.java", TEXTS)
    write("p/src/main/java/made/Version.java", VERSION)
    path = write("p/src/main/java/app/Main.java", SUBJECT)
    with pytest.raises(RefusalError, match="--classpath"):
        extract_marked(path)
    assert not (tmp_path / "ran").exists()

    monkeypatch.setattr(engine, "options", EngineOptions(trusted=True))
    assert "throws IOException" in extract_marked(path)
    assert "--offline" in (tmp_path / "ran").read_text()
