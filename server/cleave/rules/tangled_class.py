"""The rule `tangled-class`: a large class has jobs that Cleave can move out of it."""

from cleave.analysis.classes import class_lines, is_accessor, is_short, is_test
from cleave.analysis.cores import Core, cores
from cleave.java.classes import JavaClass
from cleave.rules.model import Finding, Rule, Severity, Threshold

_FEWEST_METHODS = 15
_MOST_STATIC = 0.7
_MOST_ACCESSORS = 0.6
# A lower threshold asks for smaller jobs too.
_LINES_PER_PRIVATE_METHOD = 40
_JOB_SHARE = 0.2
"""The fewest lines of a job, as a share of the threshold."""


class TangledClass(Rule):
    id = "tangled-class"
    summary = "The class is large, and some of its members would make a class of their own."
    threshold = Threshold(
        "class-lines", 400, "--max-class-lines", "most lines of code of a class that always passes"
    )
    severity = Severity.INFO
    aliases = ("PMD.GodClass", "PMD.TooManyMethods", "java:S1448", "java:S6539")


def tangled_cores(host: JavaClass, threshold: float) -> list[Core]:
    """Finds what its jobs could be built on, without a model. The cheapest questions come first."""
    if host.kind != "class" or host.last_line - host.first_line < threshold:
        return []
    private = [
        m for m in host.syntax.body.members_with("private") if m.kind == "method_declaration"
    ]
    if len(private) * _LINES_PER_PRIVATE_METHOD < threshold or host.syntax.has_error:
        return []
    methods = host.methods
    is_utility = sum(method.is_static for method in methods) > _MOST_STATIC * len(methods)
    if len(methods) < _FEWEST_METHODS or is_utility:
        return []
    found = list(cores(host, _JOB_SHARE * threshold))
    is_spared = found and (
        any(each.simple_name == "Generated" for each in host.syntax.annotations)
        or class_lines(host) <= threshold
        or is_test(host)
        or _is_data_holder(host)
    )
    return [] if is_spared else found


def _is_data_holder(host: JavaClass) -> bool:
    most = _MOST_ACCESSORS * len(host.methods)
    short = [method for method in host.methods if is_short(method)]
    return len(short) > most and sum(map(is_accessor, short)) > most


def tangled_finding(host: JavaClass, jobs: list[str], accepted_lines: int) -> Finding:
    count = "another job" if len(jobs) == 1 else f"{len(jobs)} more jobs"
    message = f"`{host.name}` has {count}: {', '.join(jobs)}"
    if accepted_lines:
        message += f"; accepted at {accepted_lines} lines, now {class_lines(host)}"
    return Finding(TangledClass.id, message, TangledClass.severity)
