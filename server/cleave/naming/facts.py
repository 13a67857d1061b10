"""What a name may say of some statements, worked out once for all the names that compete."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from cleave.analysis.early_exits import value_of
from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.java.syntax import Binary, Syntax
from cleave.models.names.passages import Passage, comment_above
from cleave.naming.deeds import MAKING, Deed, deeds_of, deeds_of_expression
from cleave.naming.nouns import is_cryptic, is_vague, type_noun, words_of
from cleave.naming.phrases import comment_phrase, message_phrases
from cleave.naming.subjects import Topics, topics_of
from cleave.naming.verbs import Result, Words, is_verb, object_of

_WORTH = {"call": 1.0, "assign": 0.7, "ask": 0.3, "create": 0.3, "log": 0.1, "complain": 0.5}
_LOOKING = frozenset({"get", "find", "lookup"})
_QUIET = ("ask", "create")
_LEAST_WRITING = 0.16
"""More than a `catch` or `finally` alone does."""


class Facts:
    def __init__(
        self, method: Method, code: Sequence[Statement] | Syntax, passage: Passage
    ) -> None:
        statements = () if isinstance(code, Syntax) else code
        self.passage = passage
        self.result = _result_of(passage)
        self.host = words_of(passage.host)
        self.initializes = method.kind != "method" or method.name.startswith("init")
        self._method, self._statements = method, statements

        fresh = set(passage.results).difference(passage.inputs)
        result = next(iter(passage.results), _returned(method, statements))
        self.result_name = words_of(result)
        if isinstance(code, Syntax):
            self.deeds = deeds_of_expression(method, code, result)
        else:
            self.deeds = deeds_of(method, code, fresh)
        self.writes = sum(deed.share for deed in self.deeds if deed.escapes) >= _LEAST_WRITING
        self.complains = any(deed.kind == "complain" for deed in self.deeds)
        kinds = {deed.kind for deed in self.deeds if deed.escapes or deed.kind not in _QUIET}
        self.only_logs = kinds == {"log"}

        self.verbs = defaultdict[str, float](float)
        """Each one's part of all that is done."""
        self.salience = defaultdict[str, float](float)
        """The part of all that is done in which each word occurs."""
        self.main_verbs: set[str] = set()
        """Those on the main path."""
        self._weigh()
        works = [deed for deed in self.deeds if deed.kind == "call"]
        self.work: Deed | None = max(reversed(works), key=self._prominence, default=None)
        """The call that the rest leads up to."""

        self.comment = comment_phrase(passage.comment or _inner_comment(method, statements))
        self.product = self._product()
        """What it gives."""

    @cached_property
    def topics(self) -> Topics:
        return topics_of(self._method, self._statements)

    @cached_property
    def is_loop(self) -> bool:
        return bool(self.topics.collection or self.topics.members)

    @cached_property
    def searches(self) -> bool:
        """It is a loop that may stop early."""
        return self.is_loop and any(
            self._statements[0].start < jump.statement.start < self._statements[-1].end
            and jump.statement.kind in ("break_statement", "return_statement")
            for jump in self._method.body.jumps
        )

    @cached_property
    def is_conditional(self) -> bool:
        """All that it does hangs on one `if` without an `else`, whose test is no mere guard."""
        if not self._statements:
            return False
        *values, last = self._statements
        if last.kind != "if_statement" or not last.condition or len(last.blocks) > 1:
            return False
        test = self._method.syntax_of(last.condition).unwrapped
        is_guard = isinstance(test, Binary) and test.operator == "!=" and "null" in test.text
        return not is_guard and all(each.kind == "local_variable_declaration" for each in values)

    @cached_property
    def gets_or_creates(self) -> bool:
        """It looks its result up, and makes and keeps one where there is none."""
        own = [deed for deed in self.deeds if deed.words and deed.target == self.result_name]
        looks_up = any(deed.kind == "ask" and deed.words[0] in _LOOKING for deed in own[:1])
        makes = any(d.share < 1 and (d.kind == "create" or d.words[0] in MAKING) for d in own[1:])
        return self.result == "value" and self.writes and looks_up and makes

    @cached_property
    def messages(self) -> list[Words]:
        return message_phrases(self.passage.code)

    @cached_property
    def main_input(self) -> Words:
        telling = (name for name in self.passage.inputs if len(name) > 3)
        return words_of(max(telling, key=self.passage.code.count, default=""))[-3:]

    def _weigh(self) -> None:
        worths = [deed.share * _WORTH[deed.kind] for deed in self.deeds]
        total = sum(worths)
        for deed, worth in zip(self.deeds, worths, strict=True):
            verb = _verb_of(deed)
            self.verbs[verb] += worth / total
            if not deed.is_aside and deed.kind != "log":
                self.main_verbs.add(verb)
            for word in {*deed.words, *deed.target, *deed.argument}:
                self.salience[word.removesuffix("s")] += worth / total

    def _prominence(self, deed: Deed) -> float:
        return self.verbs[deed.words[0]] * deed.share * (1 + deed.escapes)

    def _product(self) -> Words:
        passage = self.passage
        if self.result == "void":
            return ()
        named = [words_of(name) for name in passage.results]
        if len(named) == 2 and all(named):
            return (*named[0][-2:], "and", *named[1][-2:])
        if (
            named
            and not is_vague(named[0])
            and not is_cryptic(passage.results[0])
            and named[0][0] != "to"
        ):
            return named[0][-4:]
        if passage.outcome == "return" and not type_noun(passage.result_type):
            is_named = self.result == "value" and not is_vague(self.result_name)
            return (self.result_name if is_named else object_of(self.host))[-3:]
        return type_noun(passage.result_type)


def _verb_of(deed: Deed) -> str:
    if deed.kind in ("assign", "create"):
        return "set" if deed.kind == "assign" else "create"
    return deed.words[0] if deed.words and is_verb(deed.words[0]) else deed.kind


def _result_of(passage: Passage) -> Result:
    if passage.outcome == "nothing" or passage.result_type == "void":
        return "void"
    return "boolean" if passage.result_type.lower() == "boolean" else "value"


def _returned(method: Method, statements: Sequence[Statement]) -> str:
    """The variable that the last statement returns, if any."""
    if statements and statements[-1].kind == "return_statement":
        value = value_of(method, statements[-1])
        return value.text if value and value.kind == "identifier" else ""
    return ""


def _inner_comment(method: Method, statements: Sequence[Statement]) -> str:
    """One that opens a lone statement's only block speaks of that statement."""
    blocks = statements[0].blocks if len(statements) == 1 else []
    if len(blocks) != 1 or not blocks[0].statements:
        return ""
    return comment_above(method, blocks[0].statements[0].first_line)
