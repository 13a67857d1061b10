"""Makes one checked cut: JDT's extraction, Cleave's wording of it, and the compiler's check."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from cleave.advice.cuts import Cut
from cleave.java.model import JavaFile, Method
from cleave.jdt.checks import NameClashError, check
from cleave.jdt.document import Document
from cleave.jdt.naming import record_name, usable_names
from cleave.jdt.projects.levels import allows
from cleave.jdt.projects.model import Project
from cleave.jdt.signature import signature_of
from cleave.jdt.writing.design import Design
from cleave.jdt.writing.draft import Draft, draft
from cleave.jdt.writing.layout import layout_of
from cleave.spans.model import RefusalError

_MOST_NAMES_TO_TRY = 5
_PRIVATE_INTERFACE_METHODS = 9
_WARNINGS = {
    "unchecked": "Type safety",
    "rawtypes": "is a raw type",
    "deprecation": "deprecated",
    "removal": "marked for removal",
}


def make_cut(document: Document, project: Project, path: Path, file: JavaFile, cut: Cut) -> Draft:
    """Raises `RefusalError`."""
    host = cut.span.method
    modifiers = _modifiers(file, cut, project)
    names = usable_names(file, cut, project, is_public=modifiers.startswith("default"))
    signature, layout = signature_of(document, file, cut.span), layout_of(host, path)
    refusal = RefusalError("every name that Cleave found for it is taken; choose one")
    for name in islice(names, _MOST_NAMES_TO_TRY):
        record = record_name(file, cut, name) if cut.span.shape == "record" else ""
        design = Design(name, modifiers, signature, layout, record)
        drafted = draft(file, cut, design)
        try:
            warnings = check(document, file, cut, drafted)
        except NameClashError as clash:
            refusal = clash
            continue
        annotation = _suppression(host, drafted.method, warnings)
        return draft(file, cut, replace(design, annotation=annotation)) if annotation else drafted
    raise refusal


def _modifiers(file: JavaFile, cut: Cut, project: Project) -> str:
    host = cut.span.method
    is_static = any(span.method.is_static for span in (cut.span, *cut.duplicates))
    words = ["static"] * is_static + ["strictfp"] * ("strictfp" in host.preamble.modifiers)
    if host.owner.kind != "interface" or allows(project, file, _PRIVATE_INTERFACE_METHODS):
        return " ".join(["private", *words])
    return " ".join(words if is_static else ["default", *words])


def _suppression(host: Method, new: Method, warnings: list[str]) -> str:
    """Warnings that the host silenced stay silent, for builds that treat them as errors."""
    silenced = re.findall(
        r'"(\w+)"', " ".join(a for a in host.preamble.annotations if "Suppress" in a)
    )
    raised = [
        key for key, text in _WARNINGS.items() if any(text in warning for warning in warnings)
    ]
    if "switch" in new.tokens:  # of which this compiler does not warn
        raised.append("fallthrough")
    keys = ", ".join(f'"{key}"' for key in silenced if key in raised)
    return (
        f"@SuppressWarnings({{{keys}}})" if "," in keys else keys and f"@SuppressWarnings({keys})"
    )
