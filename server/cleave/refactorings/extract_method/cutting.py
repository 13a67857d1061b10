"""Makes one checked cut: JDT's extraction, Cleave's wording of it, and the compiler's check."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from cleave.java.model import JavaFile
from cleave.java.style import layout_of
from cleave.jdt.document import Document
from cleave.project.build.model import Project
from cleave.refactorings.extract_method.checks import NameClashError, check
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refactorings.extract_method.design import Design
from cleave.refactorings.extract_method.draft import Draft, draft
from cleave.refactorings.extract_method.modifiers import modifier_choices, suppression
from cleave.refactorings.extract_method.naming import record_name, usable_names
from cleave.refactorings.extract_method.signature import signature_of
from cleave.refusals import RefusalError

_MOST_NAMES_TO_TRY = 5
_NEEDS_THIS = re.compile(r"static (?:reference|context)|enclosing instance")


def make_cut(document: Document, project: Project, path: Path, file: JavaFile, cut: Cut) -> Draft:
    """Raises `RefusalError`."""
    choices = modifier_choices(file, cut, project)
    names = usable_names(file, cut, project, is_public=choices[-1].startswith("default"))
    signature, layout = signature_of(document, file, cut.span), layout_of(cut.span.method, path)
    clash = RefusalError("name-clash", "every name that Cleave found for it is taken; choose one")
    for name in islice(names, _MOST_NAMES_TO_TRY):
        record = record_name(file, cut, name) if cut.span.shape == "record" else ""
        for modifiers in choices:
            try:
                return _checked(
                    document, file, cut, Design(name, modifiers, signature, layout, record)
                )
            except NameClashError as refusal:
                clash = refusal
                break
            except RefusalError as refusal:
                if modifiers == choices[-1] or not _NEEDS_THIS.search(str(refusal)):
                    raise
    raise clash


def _checked(document: Document, file: JavaFile, cut: Cut, design: Design) -> Draft:
    drafted = draft(file, cut, design)
    warnings = check(document, file, cut, drafted)
    annotation = suppression(cut.span.method, drafted.method, warnings)
    return draft(file, cut, replace(design, annotation=annotation)) if annotation else drafted
