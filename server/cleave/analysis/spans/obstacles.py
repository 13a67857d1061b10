"""Why a run of statements cannot be extracted. Most are never shown, so wording comes last."""

from typing import NamedTuple

from cleave.java.body import Variable
from cleave.java.effects import Variables
from cleave.java.model import Method


class Obstacle(NamedTuple):
    template: str
    """A clause, in which `{names}` stands for the variables."""
    variables: Variables = 0
    lasting: bool = False
    """It also stands in the way of every longer run from the same statement."""

    def explain(self, method: Method) -> str:
        variables = method.body.among(self.variables)
        if self.template == TIED_BEFORE and variables:
            return f"it uses {_tie(variables[0])}"
        if self.template == TIED_AFTER and variables:
            return f"later code uses {_tie(variables[0])}"
        return self.template.replace("{names}", listed([variable.name for variable in variables]))


TIED_BEFORE = "it depends on a declaration before it"
TIED_AFTER = "later code depends on a declaration in it"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _tie(variable: Variable) -> str:
    name = variable.name
    if variable.kind == "type":
        return f"the local type {name}, which only one method can see"
    if variable.kind == "constant":
        return f"{name} as a compile-time constant, which a parameter or result cannot be"
    if variable.kind == "binding":
        return f"the name {name}, which may mean either a field or a pattern variable"
    if variable.kind == "caught":
        return f"{name} in a rethrow, which would then throw more than the method declares"
    return f"{name}, whose anonymous type cannot be written"
