"""The new method's modifiers and annotation."""

import re

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.model import JavaFile, Method, TypeDeclaration
from cleave.project.build.levels import allows
from cleave.project.build.model import Project
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refusals import RefusalError

_PRIVATE_INTERFACE_METHODS = 9
_STATIC_IN_INNER_CLASSES = 16
_WARNINGS = {
    "unchecked": "Type safety",
    "rawtypes": "is a raw type",
    "deprecation": "deprecated",
    "removal": "marked for removal",
}


def modifier_choices(file: JavaFile, cut: Cut, project: Project) -> list[str]:
    """The second, if any, is for a span that turns out to need `this`. Raises `RefusalError`."""
    host, spans = cut.span.method, (cut.span, *cut.duplicates)
    strict = ["strictfp"] * ("strictfp" in host.preamble.modifiers)
    is_private = host.owner.kind != "interface" or allows(project, file, _PRIVATE_INTERFACE_METHODS)
    static = " ".join(["private"] * is_private + ["static", *strict])
    instance = " ".join(["private" if is_private else "default", *strict])
    if any(span.method.is_static for span in spans):
        return [static]
    # A lambda that came to capture `this` would keep its object alive, and serialize it too.
    if "this" in lexer.tokens(cut.span.text) or not any(span.flow.in_lambda for span in spans):
        return [instance]
    if not host.owner.is_inner or allows(project, file, _STATIC_IN_INNER_CLASSES):
        return [static, instance]
    if not _uses_members(cut.span):
        raise RefusalError(
            "would-change-meaning", "its lambda would come to hold on to the enclosing object"
        )
    return [instance]


def _uses_members(span: Span) -> bool:
    names = set[str]()
    owner: TypeDeclaration | None = span.method.owner
    while owner:
        names.update(owner.fields, (name for name, _ in owner.signatures))
        owner = owner.outer
    names.difference_update(variable.name for variable in span.method.body.variables)
    return not names.isdisjoint(re.findall(r"(?<![\w$.])[\w$]+", span.text))


def suppression(host: Method, new: Method, warnings: list[str]) -> str:
    """Warnings that the host silenced stay silent, for builds that treat them as errors."""
    silenced = " ".join(text for text in host.preamble.annotations if "SuppressWarnings" in text)
    raised = [key for key, text in _WARNINGS.items() if text in " ".join(warnings)]
    if "switch" in new.tokens:  # of which this compiler does not warn
        raised.append("fallthrough")
    keys = [f'"{key}"' for key in raised if f'"{key}"' in silenced]
    if len(keys) > 1:
        return f"@SuppressWarnings({{{', '.join(keys)}}})"
    return f"@SuppressWarnings({keys[0]})" if keys else ""
