from tests.cli.workspace import INVOICE, branchy, java

NESTED = """class Shop {
    void open() {
        run(new Runnable() {
            public void run() {
                step();
            }
        });
    }
}
"""


def suggested(workspace, *arguments):
    return workspace.cleave("suggest", "--format=json", *arguments)


def test_every_method_is_listed_and_findings_do_not_fail(workspace):
    workspace.write("Invoice.java", INVOICE)
    outcome = suggested(workspace, "Invoice.java", "--top=5")
    flagged, healthy = outcome.methods
    assert outcome.status == 0
    assert (healthy["name"], healthy["findings"]) == ("euros", [])
    assert len(flagged["suggestions"]) == 5
    assert len(suggested(workspace, ".").methods[0]["suggestions"]) == 3


def test_a_line_means_the_innermost_method(workspace):
    workspace.write("Shop.java", NESTED)

    def names(*targets):
        return [method["name"] for method in suggested(workspace, *targets).methods]

    assert names("Shop.java:5") == ["run"]
    assert names("Shop.java:3") == ["open"]
    assert names("Shop.java:5", "Shop.java:2", "Shop.java:4") == ["open", "run"]


def test_a_line_outside_methods_is_an_error_that_spares_other_targets(workspace):
    workspace.write("Shop.java", NESTED)
    outcome = suggested(workspace, "Shop.java:99", "Shop.java:5")
    assert outcome.status == 2
    assert "no method holds line 99" in outcome.err
    assert [method["name"] for method in outcome.methods] == ["run"]


def test_text_gives_the_metrics(workspace):
    workspace.write("Shop.java", java(branchy(branches=3)))
    assert "lines 5, cognitive 3, cyclomatic 4" in workspace.cleave("suggest", "Shop.java").out
