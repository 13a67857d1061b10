"""Methods with a span between « and », and what Cleave makes of it."""

from cleave.analysis.spans.selection import span_between
from cleave.java.outline import parse
from cleave.refusals import RefusalError


def span_in(marked):
    start, end = (len(marked.partition(mark)[0].replace("«", "").encode()) for mark in "«»")
    file = parse(marked.replace("«", "").replace("»", ""))
    assert not file.problems
    return span_between(file, start, end)


def verdict(body, header="void f(int a, int b, Object o)", members="", imports="java.util.*"):
    return verdict_on(f"import {imports};\nclass C {{\n{members}\n{header} {{\n{body}\n}}\n}}")


def verdict_on(marked):
    try:
        span = span_in(marked)
    except RefusalError as refusal:
        return str(refusal)
    inputs, outputs = (", ".join(v.name for v in vs) for vs in (span.parameters, span.results))
    return f"{span.shape}({inputs})" + f" -> {outputs}" * bool(outputs)
