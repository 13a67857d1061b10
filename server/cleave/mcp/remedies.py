"""What a caller should do next, by the code of a refusal."""

from collections.abc import Mapping

_OTHER_LINES = "Choose a wider or narrower range, or another proposal from list_proposals."

REMEDIES: Mapping[str, str] = {
    "unreadable": "Check the path against find_worst_methods. If the file does not parse, mend it.",
    "unwritable": "Ask the user to make the file writable.",
    "not-statements": "Cover whole statements of one block, with all their braces, or take the "
    "lines under `nearest`. For a condition, give its columns.",
    "cannot-move": "Take in, or leave out, the variable or jump that the message names. "
    + _OTHER_LINES,
    "too-large": "Cleave cannot analyse this much. Split it by hand first, or leave it.",
    "invalid-name": "Send the step again with a legal Java method name, in lowerCamelCase.",
    "name-clash": "Send the step again with another name.",
    "unresolved-type": "Choose lines that do not need that type. Or build the project, so that its "
    "libraries are on disk, or ask the user to start `cleave mcp` with --classpath or --trust.",
    "unwritable-type": "Choose lines that neither take nor give a value of that type, such as by "
    "taking in the variable's declaration and all its uses.",
    "already-broken": "Mend the compile error that the message names, or choose another method.",
    "would-not-compile": _OTHER_LINES,
    "would-change-meaning": "Do not make this edit by hand. If the message blames the name, choose "
    "another. " + _OTHER_LINES,
    "would-add-api": "A new method here could not be private. Leave it, or ask the user.",
    "engine-declined": _OTHER_LINES,
    "engine-failed": "Try once more. If that fails too, go on to another method and tell the user.",
    "file-changed": "Call list_proposals again for the current sha256 and lines.",
    "stale-step": "Put all the steps for one method into one change, each pair disjoint or nested. "
    "To cut further, apply that first and call list_proposals again.",
    "no-good-cut": "Choose lines yourself and try them with preview_changes, or leave the method.",
    "declined": "Leave the method as it is.",
    # These are about a whole call.
    "outside-folders": "Use a path within those folders. Only the user can add another.",
    "bad-input": "Correct the arguments as the message says. find_worst_methods and search_methods "
    "give paths and lines.",
    "failed": "Other arguments will not help: tell the user the message.",
}

_OTHER_MEMBERS = "Leave out the member that the message names, or take another proposal."

CLASS_REMEDIES: Mapping[str, str] = {
    **REMEDIES,
    "cannot-move": _OTHER_MEMBERS + " A field that stays is shared with the new class.",
    "invalid-name": "Call again with a legal Java class name, in UpperCamelCase.",
    "name-clash": "Call again with another name.",
    "unresolved-type": "Build the project, so that its libraries are on disk, or ask the user to "
    "start `cleave mcp` with --classpath or --trust.",
    "already-broken": "Mend the compile error that the message names.",
    "would-not-compile": _OTHER_MEMBERS,
    "would-change-meaning": "Do not make this edit by hand. " + _OTHER_MEMBERS,
    "file-changed": "Call list_class_proposals again for the current sha256 and lines.",
    "no-good-cut": "Choose members yourself and try them with preview_class, or leave the class.",
    "bad-input": "Correct the arguments as the message says. find_tangled_classes and "
    "list_class_proposals give paths, lines and members.",
}
