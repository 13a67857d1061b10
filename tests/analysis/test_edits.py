from random import Random

from cleave.java.edits import Edit, apply, composed
from cleave.java.excerpts import Excerpts
from cleave.java.grammar import History
from cleave.java.outline import parse
from cleave.java.positions import Source

SOURCE = """class C {
    int n = seed();
    int seed() { return 1; }
    void unused() { first(); }
    /** Gone too. */
    void first() { }
    void host() { helper(); }
    void helper() { deeper(); }
    void deeper() { }
    class Job implements Runnable { public void run() { deeper(); } }
}"""


def random_edits(random, length):
    ends = sorted(random.choices(range(length + 1), k=2 * random.randint(0, 3)))
    news = ("xyz"[: random.randint(0, 3)] for _ in ends)
    return [Edit(*each) for each in zip(ends[::2], ends[1::2], news, strict=False)]


def test_composed_edits_do_what_one_after_the_other_does():
    random, source = Random(1), Source("abcdefghijkl")
    for _ in range(3000):
        first = random_edits(random, len(source.data))
        middle = Source(apply(source, first))
        second = random_edits(random, len(middle.data))
        assert apply(source, composed(first, middle, second)) == apply(middle, second)


def excerpt_of(*names):
    file = parse(SOURCE)
    return file, Excerpts(file).around([m for m in file.methods if m.name == "host"], names)


def test_an_excerpt_keeps_its_host_and_the_headers_that_are_needed():
    _, excerpt = excerpt_of()
    bodies = {m.name: m.text[m.text.index("{") :] for m in excerpt.file.methods}
    assert bodies == dict.fromkeys(("seed", "helper", "run"), "{throw null;}") | {
        "host": "{ helper(); }"
    }


def test_an_excerpt_keeps_the_code_that_a_new_name_could_take_over():
    _, excerpt = excerpt_of("first")
    assert "void unused() { first(); }" in excerpt.file.source.text


def test_edits_of_an_excerpt_land_in_the_same_place_of_the_file():
    file, excerpt = excerpt_of()
    at = excerpt.file.source.text.index("helper();")
    edits = excerpt.in_original([Edit(at, at + len("helper"), "other")])
    assert apply(file.source, edits) == SOURCE.replace("{ helper(); }", "{ other(); }")


def test_parsing_one_version_after_another_gives_what_parsing_afresh_does():
    def facts(file):
        tokens = [(token.kind, token.start, token.end) for token in file.syntax.tokens()]
        return tokens, [(m.first_line, m.last_line) for m in file.methods], file.problems

    random, history = Random(2), History()
    for _ in range(500):
        at, typed = random.randrange(len(SOURCE)), random.choice([" ", "\n", "é", "/**/", "{", ""])
        text = SOURCE[:at] + typed + SOURCE[at + random.randint(0, 1) :]
        assert facts(parse(text, history=history)) == facts(parse(text))
