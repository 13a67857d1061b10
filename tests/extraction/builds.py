"""Writes build files and jars for the tests."""

from zipfile import ZipFile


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


def fill(jar, *types):
    """Makes a jar that lists those types."""
    with ZipFile(jar, "w") as archive:
        for name in types:
            archive.writestr(f"{name.replace('.', '/')}.class", str(jar))
    return jar
