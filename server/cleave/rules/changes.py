"""Which methods differ between two versions of a file."""

from cleave.java.model import JavaFile, Method
from cleave.java.positions import encode
from cleave.rules.baseline import shape, signature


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
    return tuple(
        "" if token == owner else _content(token) if token.startswith('"""') else token
        for token in method.tokens
    )


def _content(text_block: str) -> tuple[bytes, ...]:
    """Gives its lines as the compiler does: without their ends, margin and trailing space."""
    lines = encode(text_block).splitlines()[1:]
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return tuple(line[margin:].removesuffix(b'"""').rstrip() for line in lines)


def _name(method: Method) -> object:
    return method.name if method.kind == "method" else method.kind
