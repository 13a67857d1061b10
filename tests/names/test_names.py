"""Each snippet marks its span with `/*<*/` and `/*>*/`."""

import re
from itertools import islice
from random import Random
from unicodedata import normalize

import pytest

from cleave.analysis.spans.candidates import candidates, conditions
from cleave.analysis.spans.selection import span_between
from cleave.java import lexer
from cleave.java.outline import parse
from cleave.models.names import features
from cleave.models.names.passages import passage_of_span
from cleave.naming.methods import distinct_names, names_for
from cleave.naming.variations import variations_of
from cleave.naming.verbs import with_fitting_verb

TOTAL = """
    /*<*/long total = 0;
    for (Item item : items) {
        total += item.price();
    }/*>*/
    out.println(total);
"""


def span_of(body, members="", header="void print(List<Item> items, Order order)"):
    code = f"class Invoice {{\n{header} {{\n{body}\n}}\n{members}\n}}"
    before, inside, after = re.split(r"/\*[<>]\*/", code)
    start = len(before.encode())
    return span_between(parse(before + inside + after), start, start + len(inside.encode()))


def names(body, members="", **header):
    return names_for([span_of(body, members, **header)])[0]


def test_a_result_names_its_span():
    offered = names(TOTAL)
    assert len(set(offered)) == 3
    assert re.fullmatch(r"(compute|calculate|sum)(Total|Price)\w*", offered[0])


def test_a_comment_lends_words_that_no_vocabulary_has():
    body = "// Validate the zorblax\n/*<*/if (a < 0) {\nthrow new Error();\n}/*>*/\nrun();"
    assert names(body)[0] == "validateZorblax"


def test_what_the_model_reads():
    body = "if (order.isRush()) {\n// Ship it\n/*<*/van.load(order);/*>*/\n}"
    assert features.read(passage_of_span(span_of(body))).words == [
        *("", "print", "invoice", "ship", "it", "order", "is", "rush"),
        *("order", "van", "load", "order"),
    ]


def test_the_model_reads_the_name_of_the_most_similar_method():
    members = """void greet() { out.println("hello"); }
    long tallyWeight(List<Item> items) {
        long total = 0;
        for (Item item : items) { total += item.weight(); }
        return total;
    }"""
    words = features.read(passage_of_span(span_of(TOTAL, members))).words
    assert words[-2:] == ["tally", "weight"]
    assert "greet" not in words


@pytest.mark.parametrize(
    "member", ["void {}(int a) {{}}", "void f() {{ other.{}(); }}", "Runnable r = this::{};"]
)
def test_a_name_that_the_file_declares_or_calls_is_not_offered(member):
    first = names(TOTAL)[0]
    assert first not in names(TOTAL, member.format(first))


def test_a_variable_takes_no_name():
    first = names(TOTAL)[0]
    assert names(TOTAL, f"int {first};")[0] == first


@pytest.mark.parametrize(
    ("helpers", "pattern"),
    [
        (("_readAll", "_writeAll"), r"_[a-z]+[A-Z]\w+"),
        (("read_all", "write_all"), r"[a-z]+(_[a-z]+)+"),
        (("_readAll", "writeAll", "closeAll"), r"[a-z]+[A-Z]\w+"),
    ],
)
def test_names_are_spelt_as_in_the_file(helpers, pattern):
    members = " ".join(f"private void {name}() {{}}" for name in helpers)
    assert all(re.fullmatch(pattern, name) for name in names(TOTAL, members))


@pytest.mark.parametrize(("verb", "other"), [("compute", "calculate"), ("calculate", "compute")])
def test_the_file_chooses_between_synonyms(verb, other):
    offered = " ".join(names(TOTAL, f"private int {verb}Tax() {{ return 0; }}"))
    assert verb in offered
    assert other not in offered


def test_equal_spans_get_different_names_without_numbers():
    firsts = [own.names[0] for own in distinct_names([span_of(TOTAL)] * 40, taken=names(TOTAL))]
    assert len(set(firsts) - set(names(TOTAL))) == 40
    assert all(name.isalpha() for name in firsts)


@pytest.mark.parametrize(
    ("guard", "pattern"),
    [
        (
            "if (order == null) return;\nif (order.isEmpty()) return;",
            "shouldPrint|(check|isValid)Order",
        ),
        ("try { cache.load(order); } catch (IOException e) { return; }", r"try[A-Z]\w+"),
        ("if (order.isCached()) { cache.send(order); return; }", r"try[A-Z]\w+"),
        ("if (order.isFree()) { skip(order); return; }\nbill(order);", "handleSpecialOrder"),
        ("if (cache.offer(order)) return;\nbill(order);", r"(handle|process|bill)[A-Z]\w+"),
    ],
)
def test_a_guard_is_named_for_what_true_means(guard, pattern):
    assert re.fullmatch(pattern, names(f"/*<*/{guard}/*>*/\nrun();")[0])


@pytest.mark.parametrize(
    ("consequence", "pattern"),
    [
        ("throw new Error();", "isInvalidOrder"),
        ('log.debug("closed"); return;', "shouldSkipPrint"),
        ("flushBuffer(order);", r"shouldFlush\w*"),
    ],
)
def test_a_negated_condition_is_named_by_what_it_leads_to(consequence, pattern):
    offered = names(f"if (/*<*/order == null || !order.isOpen()/*>*/) {{ {consequence} }}\nrun();")
    assert re.fullmatch(pattern, offered[0])
    assert all(name.startswith(("should", "isInvalid")) for name in offered)


@pytest.mark.parametrize(
    ("proposed", "result", "mended"),
    [
        ("get items", "void", "collect items"),
        ("is valid", "value", "compute valid"),
        ("get enabled", "boolean", "determine enabled"),
        ("item count", "value", "compute item count"),
        ("has items", "boolean", "has items"),
    ],
)
def test_the_verb_fits_the_result(proposed, result, mended):
    assert with_fitting_verb(tuple(proposed.split()), result) == tuple(mended.split())


def test_variations_read_well():
    span = span_of(TOTAL.replace("items", "goods"), header="void work19(List<Item> goods)")
    offered = list(islice(variations_of(["sumPrices", "sumGoods"], span), 3))
    assert offered == ["sumPricesForGoods", "sumPricesInSecondStep", "sumPricesInThirdStep"]


def test_a_well_named_result_is_surer_than_a_jumble():
    jumble = "/*<*/a.b(c);\nif (d) e.f(); else g = h;/*>*/\nrun();"
    sure, unsure = distinct_names([span_of(TOTAL), span_of(jumble)])
    assert 0 <= unsure.confidence < 0.15 < sure.confidence < 1


def test_decomposed_accents_change_no_name():
    body = '/*<*/out.print("Café résumé");\nlog.error("Could not print menú", e);/*>*/\nrun();'
    composed, decomposed = (span_of(normalize(form, body)) for form in ("NFC", "NFD"))
    assert distinct_names([composed]) == distinct_names([decomposed])


STATEMENTS = (
    "int größe = 1;",
    "größe++;",
    "$ = _1 + 2;",
    "// extracted 合計\nget();",
    'if (a > 0 && !b || c) { getValue("extracted"); }',
    "if (x == null && y) return;",
    "if (x && y) {}",
    "for (;;) { if (a) break;\nif (b) continue;\nclass_(); }",
    "{}",
    "new int[0].clone();",
)


@pytest.mark.parametrize("seed", range(5))
def test_any_span_gets_legal_names(seed):
    body = "\n".join(Random(seed).sample(STATEMENTS, 8))
    (method,) = parse(f"class $ {{ void {'名$f'[seed % 3]}(int a) {{\n{body}\n}} }}").methods
    spans = candidates(method) + conditions(method)
    assert len(spans) > 10
    for span, offered in zip(spans, names_for(spans), strict=True):
        assert 1 <= len(offered) <= 3
        for name in offered:
            assert lexer.is_identifier(name)
            assert re.fullmatch("[a-z][A-Za-z]*", name)
            assert "extracted" not in name.lower()
            assert span.result_type != "void" or not re.match("(get|is|has)[A-Z]", name)


def test_names_never_run_out_for_a_result_that_is_not_ascii():
    span = span_of("/*<*/int größe = a;\ngröße *= 2;/*>*/\nuse(größe);")
    assert all(own.names[0].isascii() for own in distinct_names([span] * 12))
