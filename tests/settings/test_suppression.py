import pytest

from tests.cli.workspace import branchy, java

COMPLEX, LONG = "complex-method", "long-method"


def rules(workspace, code):
    workspace.write("Shop.java", code)
    methods = workspace.check("--max-lines=10").methods
    return [finding["rule"] for method in methods for finding in method["findings"]]


@pytest.mark.parametrize(
    ("mark", "left"),
    [
        ("// cleave:ignore", []),
        ("// cleave:ignore because the format dictates it", []),
        ("// cleave:ignore hand-tuned for speed", []),
        ("// cleave:ignore complex-method", [LONG]),
        ("// cleave:ignore [long-method] a table", [COMPLEX]),
        ("// cleave:ignore complex-method, long-method", []),
        ("// cleave:ignore complex-methd", [COMPLEX, LONG]),
        ("// cleave:ignore cognitive-complexity", [COMPLEX, LONG]),
        ("// cleave:ignore S3776", [COMPLEX, LONG]),
        ("// cleave:ignore long", [COMPLEX, LONG]),
        ("// cleave:ignore legacy", []),
        ("// cleave:ignore LONG-METHOD", [COMPLEX]),
        ("// cleave:ignore complex-method because long-method is fine", [LONG]),
        ("/** Works.\n * cleave:ignore long-method\n */", [COMPLEX]),
        ("// cleave:ignore\n/** Works. */\n@Override", []),
        ("// Never add cleave:ignore here", [COMPLEX, LONG]),
        ("int field; // cleave:ignore", [COMPLEX, LONG]),
        ('@SuppressWarnings("cleave")', []),
        ('@SuppressWarnings("cleave:long-method")', [COMPLEX]),
        ('@SuppressWarnings({"unchecked", "java:S3776"})', [LONG]),
        ('@java.lang.SuppressWarnings(value = "PMD.CognitiveComplexity")', [LONG]),
        ('@SuppressWarnings("all")', []),
        ('@SuppressWarnings("PMD")', []),
        ('@SuppressWarnings("PMD.UnusedPrivateMethod")', [COMPLEX, LONG]),
        ("// NOSONAR", []),
        ("int field; // NOSONAR", [COMPLEX, LONG]),
        ('@SuppressWarnings("unchecked") @Named("cleave")', [COMPLEX, LONG]),
    ],
)
def test_a_mark_on_a_method(workspace, mark, left):
    assert rules(workspace, java(f"{mark}\n", branchy())) == left


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("(int n) {", "(int n) { // NOSONAR: a table", []),
        ("(int n) {", "(int n) { //NOPMD", []),
        ("(int n) {", "(int n) // NOSONAR\n{", []),
        ("(int n) {", "(int n, // NOSONAR\r\n int m) {", []),
        ("(int n) {", '(@Named("NOSONAR") int n) {', [COMPLEX, LONG]),
        ("step(3);", "step(3); // NOSONAR", [COMPLEX, LONG]),
        ("Shop {", "Shop { // NOSONAR", [COMPLEX, LONG]),
    ],
)
def test_nosonar_counts_on_the_line_of_the_name(workspace, old, new, left):
    assert rules(workspace, java(branchy()).replace(old, new)) == left


def test_a_mark_covers_only_its_method(workspace):
    assert rules(workspace, java("// cleave:ignore\n", branchy("a"), branchy())) == [COMPLEX, LONG]


def test_a_mark_on_a_type_covers_nested_types(workspace):
    assert rules(workspace, "// cleave:ignore\n" + java(java(branchy(), name="Inner"))) == []


def test_a_mark_on_a_method_covers_its_anonymous_classes(workspace):
    method = f"void open() {{ use(new Object() {{\n{branchy()}}}); }}\n"
    assert COMPLEX in rules(workspace, java(method))
    assert rules(workspace, java('@SuppressWarnings("cleave")\n', method)) == []
