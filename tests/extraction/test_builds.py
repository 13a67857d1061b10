"""Which sources and jars Cleave finds for a file. Build files are read, never run."""

import os
from pathlib import Path
from zipfile import ZipFile

import pytest

from cleave.java.outline import parse
from cleave.project.build.finding import Projects
from cleave.project.build.lacks import what_to_do
from cleave.project.build.options import EngineOptions
from tests.extraction.builds import dependency, fill, managing, pom

MAIN = "package app; class Main {}"
USER = "package app; import lib.Thing; class Main {}"
NO_JAR = "<packaging>pom</packaging>"


@pytest.fixture
def project_of(runtime):
    def project_of(path, **options):
        return Projects().of(path, parse(path.read_text()), EngineOptions(**options), runtime.java)

    return project_of


@pytest.fixture
def found(write, project_of):
    """Writes a repository, and tells the jars and further roots of a file that uses `lib.Thing`."""

    def found(files, place="app/src/main/java", text=USER):
        top = write("p/.git/HEAD", "").parents[1]
        for name, content in files.items():
            write(f"p/{name}", content)
        project = project_of(write(f"p/{place}/app/Main.java", text))
        roots = [root.relative_to(top).as_posix() for root in project.roots]
        return [*(root for root in roots if root != place), *(jar.name for jar in project.jars)]

    return found


@pytest.fixture
def things(publish):
    """Three releases of a library, so that only a build file can tell which is meant."""
    for version in "123":
        publish(f"x:lib:{version}", holds=["lib.Thing"])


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
    assert (project.release, project.level) == (7, 8)


def test_gradle_scripts_are_read_with_their_catalog(publish, write, project_of):
    for name in ("plain:1", "named:2", "listed:3", "bundled:4", "upgraded:6", "commented:1"):
        publish(f"x:{name}", cache="gradle")
    publish("x:upgraded:5", cache="gradle").unlink()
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

    project = project_of(write("p/app/src/main/java/app/Main.java", MAIN))
    names = ["plain-1", "upgraded-6", "named-2", "listed-3", "bundled-4"]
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
    source = write("p/src/main/java/app/Main.java", MAIN)
    assert [jar.stem for jar in project_of(source).jars] == ["a-1", "b-1"]
    write("p/pom.xml", "<project>")
    assert "not valid XML" in project_of(source).origin


def test_an_agent_is_never_taken_from_the_project(publish, write, project_of):
    write("p/build.gradle", "")
    jar, source = write("p/libs/lombok.jar", ""), write("p/src/main/java/app/Main.java", MAIN)
    assert project_of(source).lombok is None
    assert "--trust" in project_of(source).lombok_trouble
    assert project_of(source, classpath=(jar,)).lombok is None
    assert project_of(source, trusted=True).lombok == jar


def test_nor_from_a_cache_that_the_project_names(publish, write, project_of):
    jar = publish("org.projectlombok:lombok:1", cache="p/cache")
    write("p/.mvn/maven.config", "-Dmaven.repo.local=cache")
    write("p/pom.xml", pom("my:app:1", dependency("org.projectlombok:lombok:1")))
    project = project_of(write("p/src/main/java/app/Main.java", MAIN))
    assert (project.jars, project.lombok) == ((jar,), None)


@pytest.mark.parametrize(
    "files",
    [
        {"app/build.gradle.kts": 'dependencies { implementation(\n"x:lib:2"\n) }'},
        {"build.gradle": "ext.deps = [lib: 'x:lib:2']", "app/build.gradle": "api deps.lib"},
        {"build.gradle": "ext.v = [lib: '2']", "app/build.gradle": 'api "x:lib:${v.lib}"'},
        {"build.gradle": "ext.v = ['lib': '2']", "app/build.gradle": 'api "x:lib:$v.lib"'},
        {
            "app/build.gradle": "apply from: '../shared/deps.gradle'",
            "shared/deps.gradle": "'x:lib:2'",
        },
        {"app/app.gradle": "api 'x:lib:2'", "other/other.gradle": "api 'x:lib:3'"},
        {"app/build.gradle": "api project(':core')", "core/build.gradle": "api 'x:lib:2'"},
        {"app/build.gradle": "api 'x:lib:2+'"},
        {"app/build.gradle": "api group: 'x', name: 'lib', version: v", "gradle.properties": "v=2"},
        {"build.gradle": "buildscript {\nclasspath 'x:lib:1'\n}\nsubprojects { api 'x:lib:2' }"},
    ],
    ids=[
        *("new line", "ext map", "map of versions", "quoted key", "apply from", "buildFileName"),
        *("sibling's", "dynamic", "named", "not the build's own"),
    ],
)
def test_a_gradle_script_decides_the_version_in_any_form(files, things, found):
    assert found({"settings.gradle": "", **files}) == ["lib-2.jar"]


@pytest.mark.parametrize(
    "catalog",
    [
        "[libraries]\nmy.lib = 'x:lib:2'\nodd = 1\n[bundles]\nodd = 1",
        "plugins = 1\nlibraries.my-lib = { module = 'x:lib', version = { strictly = '2' } }",
        "versions.a-b = { strictly = '[1,4)', prefer = '2' }\n"
        "libraries.my_lib = { group = 'x', name = 'lib', version.ref = 'a-b' }",
    ],
    ids=["dots and nonsense", "strictly", "prefer"],
)
def test_so_does_its_catalog(catalog, things, found):
    files = {"settings.gradle": "", "gradle/libs.versions.toml": catalog}
    assert found(files | {"app/build.gradle": "api libs.my.lib"}) == ["lib-2.jar"]


def test_a_version_may_come_with_a_classifier(things, publish, found):
    publish("x:lib:2:linux", holds=["lib.Thing"])
    script = 'def libVersion = "2"\ndependencies { api "x:lib:$libVersion:linux" }'
    assert found({"app/build.gradle": script}) == ["lib-2-linux.jar"]


@pytest.mark.parametrize(
    "plugin",
    [
        "id 'org.springframework.boot' version '2.7.1'",
        'id("org.springframework.boot") version "2.7.1"',
        "classpath 'org.springframework.boot:spring-boot-gradle-plugin:2.7.1'",
        "alias(libs.plugins.boot)",
    ],
)
def test_spring_boots_plugin_decides_the_version_of_its_starters(plugin, things, publish, found):
    boot = "org.springframework.boot"
    for release, version in (("2.7.1", 1), ("3.2.0", 3)):
        publish(f"{boot}:starter:{release}", dependency(f"x:lib:{version}"))
        managed = managing(dependency(f"{boot}:starter:{release}"))
        publish(f"{boot}:spring-boot-dependencies:{release}", more=NO_JAR + managed).unlink()
    catalog = f'plugins.boot = {{ id = "{boot}", version = "2.7.1" }}' * ("alias" in plugin)
    files = {"settings.gradle": "", "gradle/libs.versions.toml": catalog}
    files["app/build.gradle"] = f"{plugin}\nimplementation '{boot}:starter'"
    assert found(files) == ["starter-2.7.1.jar", "lib-1.jar"]


def test_a_plugin_may_bring_lombok(publish, write, project_of):
    jars = [publish(f"org.projectlombok:lombok:1.18.{n}", holds=["lombok.Data"]) for n in (8, 40)]
    write("p/build.gradle", "plugins { id 'io.freefair.lombok' version '8.4' }")
    project = project_of(write("p/src/app/Main.java", "package app; import lombok.Data;"))
    assert (project.jars, project.lombok) == ((jars[1],), jars[1])


def test_an_android_archive_is_found(publish, found):
    jar = publish("x:lib:2", holds=["lib.Thing"], cache="gradle")
    with ZipFile(jar.with_suffix(".aar"), "w") as archive:
        archive.write(jar, "classes.jar")
    jar.unlink()
    assert found({"settings.gradle": "", "core/build.gradle": "api 'x:lib:2@aar'"}) == ["lib-2.aar"]


def test_ivy_decides_the_version(publish, found):
    for version in "123":
        publish(f"x:lib:{version}", holds=["lib.Thing"], cache="ivy")
    files = {
        "build.xml": '<project><property file="versions.properties"/></project>',
        "versions.properties": "lib.version=2",
        "ivy.xml": '<ivy-module><dependency org="x" name="lib" rev="${lib.version}"/></ivy-module>',
    }
    assert found(files) == ["lib-2.jar"]


def profile(activation, version):
    properties = f"<properties><v>{version}</v></properties>"
    return f"<profile><activation>{activation}</activation>{properties}</profile>"


@pytest.mark.parametrize(
    "profiles",
    [
        profile("<activeByDefault>true</activeByDefault>", 2),
        profile("<jdk>[1.8,)</jdk>", 2) + profile("<jdk>(,1.7]</jdk>", 3),
        profile("<jdk>!1.5</jdk>", 2) + profile("<activeByDefault>true</activeByDefault>", 3),
        profile("<property><name>!skip</name></property>", 2),
        profile("<file><exists>${basedir}/src</exists></file>", 2),
        profile("<activeByDefault>true</activeByDefault>", "[1,3)"),
    ],
    ids=["default", "jdk", "not that jdk", "unset property", "file", "range"],
)
def test_mavens_profiles_and_ranges_decide_the_version(profiles, things, found):
    more = f"<properties><v>1</v></properties><profiles>{profiles}</profiles>"
    own = pom("my:app:1", dependency("x:lib:${v}"), more=more)
    assert found({"app/pom.xml": own}) == ["lib-2.jar"]


def test_a_relocation_is_followed(things, publish, found):
    moved = "<distributionManagement><relocation><groupId>x</groupId></relocation>"
    publish("old:lib:2", more=f"{moved}</distributionManagement>").unlink()
    assert found({"app/pom.xml": pom("my:app:1", dependency("old:lib:2"))}) == ["lib-2.jar"]


@pytest.mark.parametrize("listed", ["<subprojects><subproject>core</subproject></subprojects>", ""])
def test_maven_4_needs_no_names_of_parents_and_modules(listed, things, found):
    top = pom("my:top:1", more=NO_JAR + managing(dependency("x:lib:2")) + listed)
    child = "<project><parent/><artifactId>%s</artifactId><dependencies>%s</dependencies></project>"
    files = {"pom.xml": top.replace("4.0.0<", "4.1.0<")}
    files["app/pom.xml"] = child % ("app", dependency("my:core"))
    files["core/pom.xml"] = child % ("core", dependency("x:lib"))
    assert found(files) == ["lib-2.jar"]


SETTINGS = "<settings><localRepository>${env.PLACE}/cache</localRepository></settings>"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("home/.m2/settings.xml", SETTINGS),
        ("maven/conf/settings.xml", SETTINGS),
        ("p/.mvn/maven.config", "-Dmaven.repo.local=${env.PLACE}/cache"),
        ("p/.mvn/maven.config", "--settings ../own.xml"),
    ],
)
def test_mavens_cache_may_lie_elsewhere(name, text, publish, found, write, monkeypatch, tmp_path):
    publish("x:lib:2", holds=["lib.Thing"], cache="cache")
    for each, content in {name: text, "own.xml": SETTINGS}.items():
        write(each, content)
    write("maven/bin/mvn", "").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "maven" / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PLACE", str(tmp_path))
    assert found({"app/pom.xml": pom("my:app:1", dependency("x:lib:2"))}) == ["lib-2.jar"]


THING = "package lib; public class Thing {}"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"any/where/lib/Thing.java": THING}, ["any/where"]),
        (
            {"a/lib/Thing.java": "package lib; import deep.*;", "b/deep/X.java": "package deep;"},
            ["a", "b"],
        ),
        ({"a/lib/Thing.java": "package other.lib; public class Thing {}"}, []),
        ({"a/lib/Thing.java": f"/*\npackage old;\n*/ {THING}"}, ["a"]),
        (
            {
                "a/lib/Thing.java": "package lib; /*\nimport deep.*;*/ class Thing {}",
                "b/deep/X.java": "package deep;",
            },
            ["a"],
        ),
        ({"a/src/test/java/lib/Thing.java": THING, "a/resources/lib/Thing.java": THING}, []),
        ({"a/lib/Thing.java": THING, "b/lib/Thing.java": THING}, ["a"]),
        ({"a/lib/Thing.java": THING, "b/lib/Thing.java": THING + ";"}, []),
        ({"a/build/lib/Thing.java": THING, "b/lib/Thing.java": THING + ";"}, ["b"]),
        (
            {"app/build.gradle": "api project(':new-lib')"}
            | {"old/lib/Thing.java": THING, "new-lib/lib/Thing.java": THING + ";"},
            ["new-lib"],
        ),
    ],
    ids=[
        *("projectDir", "in turn", "other package", "old package", "old import", "stubs"),
        *("copies", "rivals", "output", "named"),
    ],
)
def test_any_source_root_supplies_a_type(files, expected, publish, found):
    assert found(files) == expected


@pytest.mark.parametrize("use", ["lib.Thing a; Near b;", "Near b = lib.Thing.make();"])
def test_so_it_does_for_names_without_an_import(use, publish, found):
    files = {"a/lib/Thing.java": THING, "b/app/Near.java": "package app;"}
    assert sorted(found(files, text=f"package app; class Main {{ {use} }}")) == ["a", "b"]


def test_but_none_of_another_clone(publish, write, found):
    write("pom.xml", pom("my:all:1"))
    write("other/src/lib/Thing.java", THING)
    assert found({}) == []


@pytest.mark.posix
def test_what_cannot_be_read_is_passed_over(things, write, found, monkeypatch):
    link = write("p/app/target/generated-sources/made/lib/Thing.java", THING).with_name("A.java")
    link.symlink_to("gone")
    link.parent.with_name("B.java").symlink_to("gone")
    locked, real_open = write("home/.m2/settings.xml", SETTINGS), Path.open

    def open_but_for_one(path, *arguments, **keywords):
        if path == locked:
            raise PermissionError
        return real_open(path, *arguments, **keywords)

    monkeypatch.setattr(Path, "open", open_but_for_one)
    own = pom("my:app:1", dependency("x:lib:2"))
    assert found({"app/pom.xml": own}) == ["app/target/generated-sources/made", "lib-2.jar"]


def test_a_jar_that_the_build_names_goes_before_a_copy_of_its_source(things, found):
    files = {"app/pom.xml": pom("my:app:1", dependency("x:lib:2")), "a/lib/Thing.java": THING}
    assert found(files) == ["lib-2.jar"]


def test_the_projects_own_jars_and_classes_are_found_anywhere(things, write, found):
    jar = fill(write("p/third-party/jars/own.jar", ""), "lib.Thing")
    assert found({}) == ["own.jar"]
    jar.unlink()
    assert found({"core/build/classes/kotlin/main/lib/Thing.class": ""}) == ["main"]


@pytest.mark.parametrize("cache", ["home/.m2/repository", "gradle", "ivy", "debian"])
def test_a_cached_jar_is_found_by_what_it_holds(cache, publish, found):
    publish("x:unrelated:1", holds=["lib.Other"], cache=cache)
    publish("x:some-name:1", holds=["lib.Thing"], cache=cache)
    assert found({}) == ["some-name-1.jar"]


def test_no_version_is_guessed(things, publish, found, runtime, tmp_path):
    def advised():
        source = tmp_path / "p/app/src/main/java/app/Main.java"
        return what_to_do(Projects().lacks([source], EngineOptions(), runtime.java))

    assert found({}) == []
    assert "lacks lib (several versions, and no build file chooses): supply" in advised()
    own = pom("my:app:1", dependency("y:first:1"), dependency("x:lib:4"))
    assert found({"app/pom.xml": own}) == []
    assert "lacks x:lib:4: run `mvn test-compile` once" in advised()


def test_what_other_projects_have_cached_is_not_taken_for_an_unbuilt_one(publish, found):
    publish("x:lib:1", holds=["lib.Thing"])
    assert found({"app/pom.xml": pom("my:app:1", dependency("x:brings-lib:1"))}) == []


@pytest.mark.parametrize("content", [b"", b"PK\5\6", b"PK\5\6" + b"\xff" * 40, bytes(99)])
def test_a_broken_jar_holds_nothing(content, publish, found):
    for jar in (publish("x:a:1"), Path(publish("x:b:1")).with_suffix(".aar")):
        jar.write_bytes(content)
    assert found({}) == []
