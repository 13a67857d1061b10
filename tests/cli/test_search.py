from tests.cli.workspace import ROOT

EXAMPLES = ROOT / "examples"


def test_the_best_match_comes_first(workspace):
    outcome = workspace.cleave("search", "format cents as euros", EXAMPLES, "--format=json")
    assert outcome.json["matches"][0]["name"] == "euros"
    text = workspace.cleave("search", "format cents as euros", EXAMPLES, "--top=1").out
    assert "Invoice.java:58" in text
    assert "euros(long cents)" in text


def test_it_says_when_nothing_matches_well(workspace):
    query = "search", "bake a chocolate cake", EXAMPLES
    outcome = workspace.cleave(*query)
    assert (outcome.status, outcome.out) == (0, "")
    assert "No method matches well" in outcome.err
    assert workspace.cleave(*query, "--format=json").json["matches"] == []
    assert len(workspace.cleave(*query, "--format=json", "--all", "--top=5").json["matches"]) == 5


def test_a_query_without_words_is_an_error(workspace):
    outcome = workspace.cleave("search", "?!")
    assert (outcome.status, outcome.err) == (2, "error: the query holds no word\n")
