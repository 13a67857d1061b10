"""Programs that are easy to break, or to refuse needlessly. Each has a marked span."""

import shutil
import subprocess
from pathlib import Path

import pytest

from cleave.java.positions import encode
from cleave.project.settings import Settings
from cleave.refusals import RefusalError
from cleave.workspace.fixing import Fixing
from cleave.workspace.outcomes import write as write_outcomes
from cleave.workspace.targets import Target

FAULTS = Path(__file__).with_name("faults")
SAFE = """AnonInLambda EnumArgLambda InterfaceFieldLambda LambdaBodyVoidReturns ModuleImport
    NullableAfterCheck NullableResult TextBlockEscape WerrorDeprecated WerrorRawLocal WerrorTry
    WildcardForEach GuardThenValue PartOfCondition YieldIntoArgument""".split()  # noqa: SIM905
SUPERCLASS = "package p; public class C { void f(int n) {\n// <<<\nassert n > 0;\n// >>>\n} }"


@pytest.fixture
def fault(tmp_path):
    """Copies a program, or the folder of one, and returns its main file."""

    def copy(name):
        if (FAULTS / name).is_dir():
            shutil.copytree(FAULTS / name, tmp_path, dirs_exist_ok=True)
            return tmp_path / f"{name}.java"
        return Path(shutil.copy(FAULTS / f"{name}.java", tmp_path))

    return copy


@pytest.fixture
def javac(runtime, tmp_path):
    def compile_(*arguments):
        command = [runtime.java.home / "bin/javac", "-d", tmp_path / "classes", *arguments]
        done = subprocess.run(command, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr

    return compile_


def fix(engine, path, **settings):
    fixing = Fixing(engine, Target(str(path)), Settings(**settings))
    fixing.run()
    write_outcomes([fixing.outcome])
    return fixing


def test_safe_spans_are_extracted_without_a_warning_or_a_difference(
    extract_marked, write, run_java, javac
):
    calls = "".join(f"{name}.main(a);" for name in SAFE)
    runner = f"class All {{ public static void main(String[] a) throws Exception {{ {calls} }} }}"
    results = []
    for name in SAFE:
        path = FAULTS / f"{name}.java"
        write(f"before/{name}.java", path.read_text())
        results.append(write(f"after/{name}.java", extract_marked(path)))
    assert run_java(write("after/All.java", runner)) == run_java(write("before/All.java", runner))
    javac("-Xlint:all,-text-blocks", "-Werror", *results)


@pytest.mark.parametrize(
    ("name", "encoding", "assumed"),
    [
        ("Latin1Throws", "ISO-8859-1", "utf-8"),
        ("Latin1Result", "ISO-8859-1", "utf-8"),
        ("Latin1Var", "ISO-8859-1", "utf-8"),
        ("Latin1Throws", "ISO-8859-1", "ISO-8859-1"),
        ("ShiftJisTrail", "Shift_JIS", "Shift_JIS"),
    ],
)
def test_a_legacy_file_keeps_its_names(name, encoding, assumed, fault, extract_marked, javac):
    path = fault(name)
    path.write_bytes(encode(extract_marked(path, encoding=assumed), assumed))
    assert b"piece(" in path.read_bytes()
    javac("-encoding", encoding, path)


@pytest.mark.parametrize("assumed", ["utf-8", "ISO-8859-1"])
def test_a_name_that_the_encoding_lacks_is_refused(assumed, fault, extract_marked):
    with pytest.raises(RefusalError, match="確"):
        extract_marked(fault("Latin1Throws"), "確", encoding=assumed)


def test_fix_keeps_a_legacy_files_names(fault, engine, javac):
    path = fault("Lager")
    assert fix(engine, path).outcome.changes
    javac("-encoding", "ISO-8859-1", path)


@pytest.mark.parametrize("name", ["FixAnonInLambda", "FixDefault"])
def test_fix_changes_no_behaviour(name, fault, engine, run_java):
    path = fault(name)
    printed = run_java(path)
    assert fix(engine, path).outcome.changes
    assert run_java(path) == printed


def test_duplicates_share_one_polarity(fault, extract_marked, run_java):
    path = fault("DupPolarity")
    printed = run_java(path)
    path.write_text(path.read_text() + "// +++")
    path.write_text(extract_marked(path))
    assert path.read_text().count("piece(") == 3
    assert run_java(path) == printed


def test_a_capture_with_a_hidden_bound_is_refused(fault, extract_marked):
    with pytest.raises(RefusalError, match="cannot be written"):
        extract_marked(fault("WildcardOverload"))


def test_nullable_follows_a_result_and_leaves_a_checked_parameter(extract_marked):
    result = extract_marked(FAULTS / "NullableResult.java")
    assert "@Nullable String label = piece(" in result
    assert "private static @Nullable String piece(" in result
    assert "piece(String title)" in extract_marked(FAULTS / "NullableAfterCheck.java")


@pytest.mark.parametrize(
    ("before", "after", "is_nullable"),
    [
        ("", "", True),
        ("if (s != null && s.isEmpty()) {", "}", False),
        ("if (s != null || n > 0) {", "}", True),
        ("if (s == null) { n++; } else {", "}", False),
        ("if (s == null) {", "}", True),
        ('if (s == null) { s = ""; }', "", False),
        ("if (s == null) { n++; }", "", True),
        ("java.util.Objects.requireNonNull(s);", "", False),
        ("if (s == null) { return; } s = null;", "", True),
    ],
)
def test_a_parameter_is_nullable_until_it_is_checked(
    before, after, is_nullable, write, extract_marked
):
    header = "void f(@Nullable String s, int n)"
    body = f"{before}\n// <<<\nSystem.out.println(s);\n// >>>\n{after}"
    source = f"class C {{ @interface Nullable {{}} {header} {{ {body} }} }}"
    assert ("piece(@Nullable String s)" in extract_marked(write("C.java", source))) == is_nullable


def test_a_name_may_not_hide_a_default_method_of_a_subclass(fault, extract_marked, write):
    path = fault("FixDefault")
    with pytest.raises(RefusalError, match="default method"):
        extract_marked(path, "checkBlank")
    write("Far.java", "abstract class Far extends Rush implements java.util.List<Far> {}")
    with pytest.raises(RefusalError, match="default method"):
        extract_marked(path, "sort")
    assert " void checkSpaces(" in extract_marked(path, "checkSpaces")
    write("Odd.java", "abstract class Odd extends Rush implements elsewhere.Unknown {}")
    with pytest.raises(RefusalError, match=r"Odd inherits from elsewhere\.Unknown"):
        extract_marked(path, "checkSpaces")


@pytest.mark.parametrize(
    ("sub", "others"),
    [
        ("import absent.Hook; class Sub extends C implements Hook {}", "interface Hook {}"),
        ("import absent.*; class Sub extends C implements Hook {}", "class O { interface Hook{} }"),
        ("class Sub extends C implements Own {}", "interface Own extends absent.Hook {}"),
        (
            "class Sub extends C implements Own {}",
            "interface Own extends Far {} interface Far extends absent.Hook {} interface Hook {}",
        ),
        (
            "class O { interface Own extends absent.Hook {} class Sub extends C implements Own{} }",
            "interface Own {}",
        ),
        (
            "class O extends Base { class Sub extends C implements Own {} }",
            "interface Own {} class Base { interface Own extends absent.Hook {} }",
        ),
        (
            "import absent.Runnable; class Sub extends C implements Runnable {}",
            "class Zero extends C implements Runnable {}",
        ),
    ],
)
def test_no_interface_of_the_project_stands_in_for_a_missing_one(
    sub, others, write, extract_marked
):
    write("p/Sub.java", f"package p; {sub}")
    write("p/Zero.java", f"package p; {others}")
    with pytest.raises(
        RefusalError, match=r"Sub inherits from [\w.]*(Hook|Runnable), which is not"
    ):
        extract_marked(write("p/C.java", SUPERCLASS))


def test_the_projects_interfaces_are_followed_into_other_modules(write, extract_marked):
    write(".git/HEAD", "")
    write("b/src/q/Own.java", "package q; interface Own extends Loop, Iterable<Own> {}")
    write("b/src/q/Loop.java", "package q; interface Loop extends Own {}")
    inner = "class E extends p.C implements Own, Entry<E, E> {}"
    write("b/src/q/M.java", f"package q; import java.util.*; class M extends HashMap {{ {inner} }}")
    path = write("a/src/p/C.java", SUPERCLASS)
    assert " void piece(" in extract_marked(path)
    for name in ("forEach", "getKey"):
        with pytest.raises(RefusalError, match="default method"):
            extract_marked(path, name)


def test_subclasses_in_other_modules_count(write, extract_marked):
    write("pom.xml", "<project><modules><module>a</module><module>b</module></modules></project>")
    write("a/pom.xml", "<project><artifactId>a</artifactId></project>")
    write(
        "b/src/main/java/b/B.java",
        "package b; abstract class B extends a.A implements Iterable<B> {}",
    )
    source = "package a; public class A { void f(int n) {\n// <<<\nassert n > 0;\n// >>>\n} }"
    with pytest.raises(RefusalError, match="default method"):
        extract_marked(write("a/src/main/java/a/A.java", source), "forEach")


def test_a_record_hides_no_inherited_type(fault, extract_marked, run_java):
    path = fault("RecordHidesInherited")
    printed = run_java(path)
    path.write_text(extract_marked(path, "parseEntry"))
    assert "record EntryResult(" in path.read_text()
    assert run_java(path) == printed


def test_a_crash_of_the_compiler_costs_one_method(fault, engine, extract_marked):
    path = fault("CompilerCrashHang")
    with pytest.raises(RefusalError, match="crashes") as refused:
        extract_marked(path)
    assert refused.value.code == "engine-failed"

    nested = "while (items.size() > 1) {\n" * 6 + "System.out.println(items);\n" + "}\n" * 6
    healthy = f"static void other(List<?> items) {{\n{nested}}}\npublic static void main"
    text = path.read_text().replace("// <<<", nested).replace("public static void main", healthy)
    path.write_text(text)
    fixing = fix(engine, path)
    assert [".other(" in change.target for change in fixing.outcome.changes] == [True]
    assert [left.reason for left in fixing.left(is_written=True)] == ["engine-failed"]


def test_fix_adds_nothing_to_the_api_of_an_old_interface(write, engine):
    nested = "while (n > 1) {\n" * 6 + "System.out.println(n);\n" + "}\n" * 6
    path = write("I.java", f"public interface I {{ default void f(int n) {{\n{nested}}} }}")
    assert [left.reason for left in fix(engine, path).left(True)] == ["would-add-api"]
    write("Newer.java", "record Newer() {}")
    assert fix(engine, path).outcome.changes
    assert "private static void" in path.read_text()
