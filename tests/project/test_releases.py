"""Where build files state several Java releases, the lowest governs."""

import os

import pytest

from cleave.java.outline import parse
from cleave.project.build import levels
from cleave.project.build.finding import Projects
from cleave.project.build.levels import allows
from cleave.project.build.options import EngineOptions
from cleave.project.build.platforms import Java

MAIN = "app/src/main/java/p/Main.java"
PLAIN = "package p; interface Main {}"
RECORD = "package p; record Pair(int a) {}"
TOOLCHAIN = "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }\n"


@pytest.fixture
def project_of(tmp_path):
    projects = Projects()

    def project_of(files):
        for name, text in {".git/HEAD": "", MAIN: PLAIN, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return projects.of(tmp_path / MAIN, parse(PLAIN), EngineOptions(), Java(tmp_path, 25))

    return project_of


def gradle(own="", **others):
    return {"settings.gradle": "", "app/build.gradle": TOOLCHAIN + own, **others}


@pytest.mark.parametrize(
    "statement",
    [
        "tasks.withType(JavaCompile).configureEach { options.release = 11 }",
        "tasks.withType<JavaCompile> { options.release.set(11) }",
        "compileJava { options.with { release = 11 } }",
        "compileJava.options.release.set(\n    11\n)",
        "sourceCompatibility = JavaVersion.VERSION_11",
        "sourceCompatibility '11'",
        "java.targetCompatibility = JavaVersion.toVersion('11')",
        "sourceCompatibility = targetCompatibility = 11",
        "options.compilerArgs.addAll(['--release', '11'])",
        'options.compilerArgs.add("--release=11")',
        "options.release = modern ? 17 : 11",
        "options.release = modern\n  ? 17\n  : 11",
        "def oldest = 11\noptions.release = oldest",
        'val oldest: Int = 11\nsourceCompatibility = "${oldest}"',
        "val oldest by extra(11)\noptions.release.set(oldest)",
        'options.release = (findProperty("java.floor") ?: 17) as int',
        "options.release = libs.versions.java.oldest.get().toInteger()",
        "kotlin { jvmToolchain(11) }",
    ],
)
def test_a_gradle_script_may_go_below_its_toolchain(project_of, statement):
    files = {
        "gradle.properties": "java.floor = 11\n",
        "gradle/libs.versions.toml": 'versions = { java-oldest = "11", junit = "5" }',
    }
    project = project_of(gradle(statement, **files))
    assert (project.release, project.level) == (11, 11)


@pytest.mark.parametrize(
    ("own", "name"),
    [
        ("", "build.gradle"),
        ("", "build.gradle.kts"),
        ("", "gradle/java.gradle"),
        ('apply from: "$rootDir/config/old.gradle"', "config/old.gradle"),
        ("plugins { id 'shop.old' }", "buildSrc/src/main/groovy/shop.old.gradle"),
        ('plugins { id("old") }', "build-logic/jvm/src/main/kotlin/old.gradle.kts"),
        ('plugins { id("x.old") }', "tools/plugins/src/main/kotlin/x/old.gradle.kts"),
        ("", "buildSrc/src/main/kotlin/x/Conventions.kt"),
    ],
)
def test_what_a_gradle_module_inherits_counts(project_of, own, name):
    files = {
        name: "subprojects { tasks.withType(JavaCompile) { options.release.set(8) } }",
        "settings.gradle": "pluginManagement { includeBuild('tools/plugins') }",
    }
    project = project_of(gradle(own, **files))
    assert (project.release, project.level) == (8, 21)


def test_what_does_not_apply_to_a_gradle_module_does_not_count(project_of):
    own = """// sourceCompatibility = 8
        version = '1.8'
        buildTypes { release { minSdk = 9 } }
        def release = project.hasProperty('release')
        if (sourceCompatibility == JavaVersion.VERSION_1_8) {}"""
    names = ("other/build.gradle", "buildSrc/build.gradle", "buildSrc/src/main/groovy/old.gradle")
    assert project_of(gradle(own, **dict.fromkeys(names, "sourceCompatibility = 8"))).release == 21


def test_a_value_that_only_the_build_can_tell_counts_as_8(project_of):
    project = project_of(gradle("options.release = computeIt()"))
    assert (project.release, project.level) == (8, 21)


def pom(own, parent=""):
    named = "<artifactId>top</artifactId>"
    return {
        "pom.xml": f"<project>{named}{parent}</project>",
        "app/pom.xml": f"<project><parent>{named}</parent>{own}</project>",
    }


def tag(path, text):
    names = path.split("/")
    return "".join(f"<{n}>" for n in names) + str(text) + "".join(f"</{n}>" for n in names[::-1])


def compiler(inside, place="build/plugins"):
    return tag(f"{place}/plugin", f"<artifactId>maven-compiler-plugin</artifactId>{inside}")


NEW = tag("properties/maven.compiler.release", 21)
OLD = tag("configuration/release", 11)
BY_PROPERTY = compiler(tag("configuration/release", "${floor}"))
MAIN_EXECUTION = tag("executions/execution", "<id>default-compile</id>" + OLD)


@pytest.mark.parametrize(
    ("files", "release"),
    [
        (pom(NEW), 21),
        (pom(NEW + compiler(MAIN_EXECUTION)), 11),
        (pom(compiler(MAIN_EXECUTION)), 11),
        (pom(NEW + compiler(OLD, "profiles/profile/build/plugins")), 11),
        (pom(NEW, compiler(OLD, "build/pluginManagement/plugins")), 11),
        (pom(NEW + compiler(tag("configuration/target", "1.8"))), 8),
        (pom(NEW, tag("properties/maven.compiler.source", "1.7")), 7),
        (pom(NEW + tag("profiles/profile/properties/maven.compiler.release", 11)), 11),
        (pom(NEW + compiler(tag("configuration/compilerArgs", "<a>--release</a><a>9</a>"))), 9),
        (pom(NEW) | {".mvn/maven.config": "-Dmaven.compiler.release=11"}, 11),
        (pom(NEW, tag("properties/maven.compiler.release", 8)), 21),
        (pom(tag("properties/floor", 17), tag("properties/floor", 8) + BY_PROPERTY), 17),
        (
            pom(
                tag("properties/floor", 17) + tag("profiles/profile/properties/floor", 9),
                BY_PROPERTY,
            ),
            9,
        ),
        (pom(NEW + BY_PROPERTY), 8),
        (pom(tag("profiles/profile", NEW)), 8),
        (pom(compiler(tag("executions/execution", "<id>default-testCompile</id>" + OLD))), 8),
        (pom(NEW) | {"app/build.gradle": "sourceCompatibility = 11"}, 11),
        (pom(""), None),
    ],
)
def test_maven(project_of, files, release):
    assert project_of(files).release == release


@pytest.mark.parametrize(
    "script",
    [
        '<target><javac source="17" release="11"/></target>',
        '<javac release="17"/><javac><compilerarg line="--release 11"/></javac>',
        '<property name="ant.build.javac.source" value="11"/>',
        '<condition property="v" value="17" else="11"/><javac target="${v}"/>',
        '<property file="${basedir}/ant/project.properties"/><import file="ant/tasks.xml"/>',
    ],
)
def test_ant(project_of, script):
    macro = '<attribute name="level" default="${javac.source}"/><javac source="@{level}"/>'
    files = {
        "build.xml": tag("project", script),
        "ant/tasks.xml": tag("project/macrodef", macro),
        "ant/project.properties": "javac.source=11\r\n",
    }
    assert project_of(files).release == 11


def test_a_change_to_a_parent_is_noticed(project_of, tmp_path):
    assert project_of(pom(NEW)).release == 21
    (tmp_path / "pom.xml").write_text(pom(NEW, compiler(OLD))["pom.xml"])
    os.utime(tmp_path / "pom.xml", (1, 1))
    assert project_of({}).release == 11


def test_no_syntax_raises_a_stated_release(project_of):
    project = project_of(gradle("options.release = 8"))
    assert not allows(project, parse(RECORD), 9)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("app/src/main/java/q/Pair.java", RECORD, True),
        ("app/src/test/java/p/Pair.java", RECORD, False),
        ("app/src/main/java/p/Broken.java", "class Broken { } } void stray() {}", False),
    ],
)
def test_without_one_only_sound_sources_of_the_same_root_count(project_of, name, text, expected):
    assert allows(project_of({name: text}), parse(PLAIN), 16) == expected


def test_those_sources_are_read_once(project_of, monkeypatch):
    project = project_of({})
    assert not allows(project, parse(PLAIN), 9)
    monkeypatch.delattr(levels, "read_java")
    assert not allows(project_of({}), parse(PLAIN), 9)
