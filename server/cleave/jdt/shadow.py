"""An Eclipse project in the cache that links to the real sources, so none is made beside them."""

import codecs
import os
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

from cleave.project.build.jars import classes_of_aar
from cleave.project.build.model import Project

COPIES = "copies"
"""The first source folder, whose files therefore hide all others."""
_LOOSE = "loose"
_JRE = "org.eclipse.jdt.launching.JRE_CONTAINER"
_VM_TYPE = "org.eclipse.jdt.internal.debug.ui.launcher.StandardVMType"
TASK_TAG = "CLEAVE_VERSION"


def write_shadow(folder: Path, project: Project, encoding: str) -> None:
    links = {f"s{index}": root for index, root in enumerate(project.roots)}
    source_folders = [COPIES, _LOOSE, *links]
    links |= {f"{_LOOSE}/{name}": path for name, path in project.loose}
    # JDT overlooks a folder of classes that lies outside its workspace.
    links |= {f"c{index}": jar for index, jar in enumerate(project.jars) if jar.is_dir()}
    for name in (COPIES, _LOOSE, ".settings", *(str(Path(link).parent) for link in links)):
        (folder / name).mkdir(parents=True, exist_ok=True)
    ElementTree(_description(folder.name, links)).write(folder / ".project", "UTF-8")
    classpath = _classpath(folder, source_folders, project)
    ElementTree(classpath).write(folder / ".classpath", "UTF-8")
    preferences = {
        "org.eclipse.jdt.core": _compiler_settings(project.level),
        "org.eclipse.core.resources": {"encoding/<project>": _java_name(encoding)},
    }
    for plugin, settings in preferences.items():
        lines = [f"{key}={value}\n" for key, value in settings.items()]
        text = "".join(["eclipse.preferences.version=1\n", *lines])
        (folder / ".settings" / f"{plugin}.prefs").write_text(text)


def environment_name(release: int) -> str:
    return f"JavaSE-{_spelled(release)}"


def _description(name: str, links: dict[str, Path]) -> Element:
    description = Element("projectDescription")
    SubElement(description, "name").text = name
    SubElement(
        SubElement(description, "natures"), "nature"
    ).text = "org.eclipse.jdt.core.javanature"
    linked = SubElement(description, "linkedResources")
    for link_name, path in links.items():
        link = SubElement(linked, "link")
        SubElement(link, "name").text = link_name
        SubElement(link, "type").text = "2" if path.is_dir() else "1"
        SubElement(link, "locationURI").text = path.as_uri()
    return description


def _classpath(folder: Path, source_folders: list[str], project: Project) -> Element:
    classpath = Element("classpath")

    def entry(kind: str, path: str, **more: str) -> Element:
        return SubElement(classpath, "classpathentry", {"kind": kind, "path": path, **more})

    # Read as one unnamed module, sources see all that they would see as named ones.
    for source_folder in source_folders:
        entry("src", source_folder, excluding="**/module-info.java")
    library = entry("con", f"{_JRE}/{_VM_TYPE}/{environment_name(project.java.release)}")
    if project.patched_module:
        patches = os.pathsep.join(f"/{folder.name}/{each}" for each in source_folders)
        attributes = SubElement(library, "attributes")
        SubElement(attributes, "attribute", name="module", value="true")
        value = f"{project.patched_module}={patches}"
        SubElement(attributes, "attribute", name="patch-module", value=value)
    for number, jar in enumerate(project.jars):
        place = f"c{number}" if jar.is_dir() else _unpacked(jar, folder / f"{number}.jar")
        entry("lib", str(place))
    entry("output", "bin")
    return classpath


def _unpacked(archive: Path, place: Path) -> Path:
    """Android's archives hold their jar."""
    if archive.suffix != ".aar":
        return archive
    place.write_bytes(classes_of_aar(archive))
    return place


def _compiler_settings(level: int) -> dict[str, str]:
    settings = {
        "compliance": _spelled(level),
        "source": _spelled(level),
        "codegen.targetPlatform": _spelled(level),
        "release": "disabled",
        "processAnnotations": "disabled",
        "maxProblemPerUnit": "100000",
        "taskTags": TASK_TAG,
        "taskPriorities": "NORMAL",
        "doc.comment.support": "enabled",  # for `@deprecated`
        "problem.nullReference": "warning",
        "problem.forbiddenReference": "ignore",
    }
    return {f"org.eclipse.jdt.core.compiler.{key}": value for key, value in settings.items()}


def _java_name(encoding: str) -> str:
    """Java knows Python's names for encodings, except those of a few Windows code pages."""
    name = codecs.lookup(encoding).name
    return f"ms{name[2:]}" if name in ("cp932", "cp949", "cp950") else name


def _spelled(release: int) -> str:
    return "1.8" if release <= 8 else str(release)
