from cleave.java.outline import parse
from cleave.java.syntax import Name
from cleave.naming.conventions import conventions_of


def test_a_part_of_a_qualified_name_declares_nothing():
    root = parse("package a.b; import c.D; @e.F class G { int h; }").syntax
    assert [name.text for name in root.find(Name) if name.is_declaration] == ["G", "h"]


def test_names_are_found_whole_and_only_in_code():
    root = parse('class C { int n, nn = n; /* n */ String s = "n"; }').syntax
    assert [name.is_declaration for name in root.names("n")] == [True, False]


def test_a_file_takes_the_names_of_the_methods_that_it_calls():
    calls = "a(); this.b(); super.c(); C.this.d(); I.super.e(); use(x::g);"
    others = 'x.h(); this.x.i(); x().j(); use("k()", l); // m()\n'
    (method,) = parse(f"class C {{ void f() {{ {calls} {others} }} }}").methods
    assert "".join(filter(conventions_of(method).allows, "abcdefghijklm")) == "klm"


def test_a_files_style_is_that_of_its_private_methods():
    members = "/* private void _no() {} */ private void read_a() {} private int do_b() {}"
    conventions = conventions_of(parse(f"class C {{ {members} }}").methods[0])
    assert (conventions.spell(["add", "up"]), conventions.verbs) == ("add_up", {"read", "do"})
