"""What is offered for a class: to extract one of its jobs, or a method and what belongs with it."""

from cleave.lsp.documents import AdvisedSnapshot
from cleave.lsp.extensions import MOVE, Offer, OfferedCut
from cleave.workspace.proposing import cannot
from cleave.workspace.records import MemberRecord, ProposalRecord
from cleave.workspace.text import Method

_MOST_CLASSES = 3


def class_offers(advised: AdvisedSnapshot, offset: int) -> list[Offer]:
    """For the class that holds the offset. It blocks."""
    found = advised.classes.at(offset)
    proposals = found.movable(_MOST_CLASSES) if found else []
    return [_offer(advised, f"Extract class {each.names[0]}", each) for each in proposals]


def move_offers(advised: AdvisedSnapshot, method: Method) -> list[Offer]:
    """It blocks."""
    found = advised.classes.at(method.name_start)
    proposals = found.movable(1, around=method.name_start) if found else []
    return [
        _offer(advised, f"{_moving(method)} into {each.names[0]}", each)
        for each in proposals
        if _holds(each, method)
    ]


def move_reasons(advised: AdvisedSnapshot, method: Method) -> list[str]:
    """Why there is no such offer. It blocks."""
    if not (found := advised.classes.at(method.name_start)) or move_offers(advised, method):
        return []
    proposals = found.record(1, around=method.name_start).proposals
    refused = (each for each in proposals if each.obstacle and _holds(each, method))
    return [cannot(_moving(method), each.obstacle) for each in refused]


def _moving(method: Method) -> str:
    return f"Move {method.name} and what belongs with it"


def _holds(proposal: ProposalRecord, method: Method) -> bool:
    return any(each.name_start == method.name_start for each in proposal.methods)


def _offer(advised: AdvisedSnapshot, title: str, proposal: ProposalRecord) -> Offer:
    snapshot, source = advised.snapshot, advised.snapshot.source

    def cut(member: MemberRecord) -> OfferedCut:
        lines = source.line_start(member.first_line), source.line_end(member.last_line)
        name = snapshot.range(member.name_start, member.name_start)
        return OfferedCut(snapshot.range(*lines), list(proposal.names), [], name, MOVE)

    cuts = list(map(cut, proposal.members))
    return Offer(snapshot.uri, snapshot.digest, title, proposal.size, cuts, review=True)
