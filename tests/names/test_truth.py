"""What every candidate for a name must hold to, and those that the code itself spells out."""

import re

import pytest

from cleave.naming.candidates import candidates_for
from cleave.naming.conventions import conventions_of
from cleave.naming.methods import names_for
from cleave.naming.nouns import plural
from cleave.naming.phrases import comment_phrase, message_phrases
from cleave.naming.truth import reads_well
from tests.names.test_names import TOTAL, span_of

HARMLESS = re.compile("(get|is|has|can|should|check|validate|compute|calculate|find)[A-Z]")


def offered(body, **header):
    span = span_of(f"{body}\nrun();", **header)
    [candidates] = candidates_for([span])
    return set(map(conventions_of(span.method).spell, candidates.features))


@pytest.mark.parametrize(
    "body",
    [
        """/*<*/boolean hasInsurance = false;
        if (order.abroad) { items.add(freight); hasInsurance = true; }/*>*/
        use(hasInsurance);""",
        "/*<*/int total = order.total();\nthis.lastTotal = total;/*>*/\nuse(total);",
        "/*<*/if (!order.isValid()) { throw new Error(); }\norder.setChecked(true);/*>*/",
        "/*<*/if (order.isStale() && !file.delete()) { throw new Error(); }/*>*/",
        "/*<*/if (order == null) return;\nif (!seen.add(order)) return;/*>*/",
    ],
)
def test_code_that_writes_gets_no_harmless_verb(body):
    assert not any(map(HARMLESS.match, offered(body)))


def test_filling_its_own_result_and_logging_are_no_writes():
    body = """/*<*/List<String> labels = new ArrayList<>();
    for (Item item : items) { log.debug("next"); labels.add(item.label()); }/*>*/
    use(labels);"""
    assert {"getLabels", "collectLabels"} <= offered(body)


def test_a_calculation_does_not_borrow_the_verb_of_its_host():
    assert not any(name.startswith("print") for name in offered(TOTAL))


def test_no_verb_comes_from_one_branch_of_several():
    body = """/*<*/switch (order.kind()) {
    case 1: sendOrder(order); break;
    case 2: deleteOrder(order); break;
    default: archive.storeOrder(order);
    }/*>*/"""
    assert not any(name.startswith(("send", "delete", "store")) for name in offered(body))


@pytest.mark.parametrize(
    ("call", "name"), [("removeIf", "shouldRemoveItem"), ("filter", "shouldIncludeItem")]
)
def test_a_lambda_is_named_for_what_true_means(call, name):
    body = f"""items.{call}(item -> {{
    /*<*/if (item.pinned) {{ return false; }}
    return item.age() > 9;/*>*/
    }});"""
    assert names_for([span_of(body, header="void keepActiveItems(List<Item> items)")]) == [(name,)]


def test_a_guard_in_such_a_lambda_only_leaves_the_answer_open():
    body = """items.removeIf(item -> {
    /*<*/if (item.pinned) { return false; }
    if (item.owner != null) { return false; }/*>*/
    return item.age() > 9;
    });"""
    assert offered(body) == {"canRemoveItem"}


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("switch (k) { case REFUND: /*<*/a.b();\nc.d();/*>*/ break; }", "handleRefund"),
        ("if (order instanceof Gift) { /*<*/a.b();\nc.d();/*>*/ }", "printGift"),
        ("for (Parcel p : all) { /*<*/a.b(p);\nc.d();/*>*/ }", "processParcel"),
        ("/*<*/for (Parcel p : all) { van.load(p); }/*>*/", "loadParcels"),
        ("use(/*<*/new Parcel(order, 1)/*>*/);", "createParcel"),
        ("/*<*/if (order.weight > 9) { throw new Error(); }/*>*/", "validateWeight"),
        ('/*<*/if (!a.b()) { throw new E("Could not wrap the box: "); }\nc();/*>*/', "wrapBox"),
    ],
)
def test_the_code_spells_out_a_name(body, name):
    assert name in offered(body)


@pytest.mark.parametrize(
    "name",
    [
        "update",
        "update account accounts",
        "fire query queries",
        "add items to",
        "process has insurance",
        "item count",
        "get x",
        "import child children",
        "handle for input",
        "is checksum exists",
    ],
)
def test_bare_and_garbled_names_are_dropped(name):
    assert not reads_well(tuple(name.split()))


@pytest.mark.parametrize(
    ("comment", "phrase"),
    [
        ("// Loads the cache from disk", "load cache"),
        ("// 2. now make sure the folder exists, or fail", "ensure folder exists"),
        ("// primary key clause", "primary key clause"),
        ("// nested calls are possible here", ""),
        ("// TODO remove this", ""),
    ],
)
def test_a_comment_gives_its_first_clause(comment, phrase):
    assert " ".join(comment_phrase(comment)) == phrase


def test_a_message_tells_what_was_tried():
    code = 'log("Rotating logs.", "nothing here"); fail("Unable to open the index for " + a);'
    assert message_phrases(code) == [("rotate", "logs"), ("open", "index")]


def test_plurals():
    nouns = ("entry", "key", "box", "class", "child", "items", "data")
    assert " ".join(plural((noun,))[0] for noun in nouns) == (
        "entries keys boxes classes children items data"
    )


def test_code_that_logs_a_failed_change_does_more_than_log():
    body = '/*<*/if (!file.delete()) {\nlog.warn("Could not delete");\n}/*>*/'
    assert not any(name.startswith("log") for name in offered(body))


def test_code_that_only_logs_is_named_so():
    body = '/*<*/for (Item item : items) {\nlog.debug("Adding {}", item);\n}/*>*/'
    assert all(re.match("log|report|warn|print|dump|handle", name) for name in offered(body))


def test_work_that_hangs_on_a_test_may_say_so():
    body = "/*<*/if (cache.size() > limit) {\ncache.evictOldest();\n}/*>*/"
    assert any(name.endswith("IfNeeded") for name in offered(body))


@pytest.mark.parametrize(
    ("otherwise", "is_offered"),
    [("basket = new Basket();\nbaskets.put(key, basket);", True), ("baskets.remove(key);", False)],
)
def test_a_lookup_that_fills_its_gap_gets_or_creates(otherwise, is_offered):
    body = f"""/*<*/Basket basket = baskets.get(key);
    if (basket == null) {{\n{otherwise}\n}}/*>*/
    use(basket);"""
    assert ("getOrCreateBasket" in offered(body)) == is_offered
