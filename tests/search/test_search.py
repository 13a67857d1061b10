import pytest

from cleave.java.outline import parse
from cleave.models.search.bm25 import bm25
from cleave.models.search.features import summary_of
from cleave.workspace.search import entries_of, search

CODE = """
class Tools {
    LocalDate toDay(String text) { return LocalDate.parse(text, DateTimeFormatter.ISO_DATE); }
    void remove(Path folder) throws IOException {
        for (Path child : list(folder)) remove(child);
        Files.delete(folder);
    }
    int size() { return elements.length; }
    String md5(byte[] data) { return hex(MessageDigest.getInstance("MD5").digest(data)); }
    void pause(long millis) throws Exception { Thread.sleep(millis); }
    void frobnicateZorblax() { state++; }
    /** Sends the customer a reminder of an overdue bill. */
    void step() { queue.add(next); }
}
"""
ENTRIES = entries_of(parse(CODE), "Tools.java")


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("parse an ISO date", "toDay"),
        ("zorblax", "frobnicateZorblax"),
        ("remind a customer to pay", "step"),
        # These share no word with their methods.
        ("recursively erase a directory", "remove"),
        ("compute a checksum", "md5"),
        ("wait some time", "pause"),
    ],
)
def test_the_first_result(query, name):
    assert search(query, ENTRIES)[0][0].name == name


def test_results_are_limited_and_fall():
    scores = [score for _, score in search("delete a file", ENTRIES, top=3)]
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(("query", "entries"), [("?! 42", ENTRIES), ("", ENTRIES), ("date", [])])
def test_nothing_is_found_without_words_or_methods(query, entries):
    assert search(query, entries) == []


def test_a_word_that_only_the_code_knows_matches_however_far_the_network_puts_it():
    body = "".join(f"print(total.add(price, {n}));" for n in range(9))
    entries = entries_of(parse(f"class A {{ void bill() {{ {body} use(xqzvw); }} }}"), "A.java")
    assert search("xqzvw", entries * 200)
    assert not search("xqzvy", entries * 200)


def test_a_very_long_query_is_read_from_its_start():
    assert search("parse an ISO date " * 5_000, ENTRIES)[0][0].name == "toDay"


@pytest.mark.parametrize(
    ("javadoc", "summary"),
    [
        ("/** Adds two numbers. Then more. */", "Adds two numbers"),
        (
            "/**\r\n * Reads a {@link File} <b>fully</b>\r\n * @return it\r\n */",
            "Reads a File fully",
        ),
        ("/// Version 1.5 of it.\n", "Version 1.5 of it"),
        ("/** {@inheritDoc} */", ""),
        ("// Not documentation.\n", ""),
    ],
)
def test_summaries(javadoc, summary):
    assert summary_of(parse(f"class A {{\n{javadoc} void f() {{}} }}").methods[0]) == summary


def test_bm25_weighs_rare_words_and_short_texts_up():
    documents = [{"rare": 1}, {"common": 1}, {"common": 1, "filler": 9}, {"other": 1}]
    (scores,) = bm25([["rare", "common"]], documents)
    assert scores[0] > scores[1] > scores[2] > scores[3] == 0
