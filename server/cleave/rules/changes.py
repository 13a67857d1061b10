"""Which methods differ between two versions of a file."""

from cleave.java import lexer
from cleave.java.model import JavaFile, Method
from cleave.java.signatures import signature
from cleave.rules.baseline import shape


def changed_methods(old: JavaFile, new: JavaFile) -> dict[Method, Method | None]:
    """Maps each changed method to what it was, if anything. Layout and moves are no change."""
    unclaimed = dict.fromkeys(old.methods)
    earlier: dict[Method, Method | None] = dict.fromkeys(new.methods)
    names = {method: signature(method, file) for file in (old, new) for method in file.methods}
    # From the surest sign of being the same method to the weakest.
    for sign in (_code, names.__getitem__, _name, shape):
        candidates: dict[object, list[Method]] = {}
        for method in unclaimed:
            candidates.setdefault(sign(method), []).append(method)
        for method in [method for method, match in earlier.items() if match is None]:
            if namesakes := candidates.get(sign(method)):
                match = earlier[method] = namesakes.pop(0)
                del unclaimed[match]
                if sign is _code:
                    del earlier[method]
    return earlier


def _code(method: Method) -> object:
    """Gives its tokens, but for its type's name, which changes when the file is renamed."""
    owner = method.owner.name
    # As mere text, a Unicode escape does not keep a text block's layout from being ignored.
    tokens = (token.replace("\\u", "\\U") for token in method.tokens)
    return tuple("" if token == owner else lexer.value_of(token) for token in tokens)


def _name(method: Method) -> object:
    return method.name if method.kind == "method" else method.kind
