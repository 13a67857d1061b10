"""The rule `tangled-class`: a large class has jobs that Cleave can move out of it."""

from cleave.analysis.classes import class_lines, is_accessor, is_test
from cleave.java.classes import JavaClass
from cleave.rules.model import Finding, Rule, Severity, Threshold

_FEWEST_METHODS = 15
_MOST_STATIC = 0.7
_MOST_ACCESSORS = 0.6
# A lower threshold asks for smaller jobs too.
_LINES_PER_PRIVATE_METHOD = 40
JOB_SHARE = 0.2
"""The fewest lines of a job, as a share of the threshold."""


class TangledClass(Rule):
    id = "tangled-class"
    summary = "The class is large, and some of its members would make a class of their own."
    threshold = Threshold(
        "class-lines", 400, "--max-class-lines", "most lines of code of a class that always passes"
    )
    severity = Severity.INFO
    aliases = ("PMD.GodClass", "PMD.TooManyMethods", "java:S1448", "java:S6539")


def may_be_tangled(host: JavaClass, threshold: float) -> bool:
    """Tells what can be told without a model, asking the cheapest questions first."""
    if host.kind != "class" or host.last_line - host.first_line < threshold:
        return False
    private = [
        m for m in host.syntax.body.members_with("private") if m.kind == "method_declaration"
    ]
    if len(private) * _LINES_PER_PRIVATE_METHOD < threshold or host.syntax.has_error:
        return False
    methods = host.methods
    return len(methods) >= _FEWEST_METHODS and not (
        sum(method.is_static for method in methods) > _MOST_STATIC * len(methods)
        or any(each.simple_name == "Generated" for each in host.syntax.annotations)
        or is_test(host)
        or class_lines(host) <= threshold
        or sum(map(is_accessor, methods)) > _MOST_ACCESSORS * len(methods)
    )


def tangled_finding(host: JavaClass, jobs: list[str], accepted_lines: int) -> Finding:
    count = "another job" if len(jobs) == 1 else f"{len(jobs)} more jobs"
    message = f"`{host.name}` has {count}: {', '.join(jobs)}"
    if accepted_lines:
        message += f"; accepted at {accepted_lines} lines, now {class_lines(host)}"
    return Finding(TangledClass.id, message, TangledClass.severity)
