"""What Lombok adds to a class is respected, though the source does not show it."""

import pytest

from cleave.refusals import RefusalError

pytestmark = pytest.mark.usefixtures("publish")  # It is in no cache, so it does not run.

CODE = "void f(int n) { «System.out.println(n);» }"


@pytest.mark.parametrize(
    ("annotation", "members", "name"),
    [
        ('experimental.Accessors(prefix = "m")', f"int mSize; {CODE}", "getSize"),
        ('AllArgsConstructor(staticName = "create")', f"int size; {CODE}", "create"),
        ("Builder", f"int size; static class CBuilder {{ {CODE} }}", "size"),
        ("Builder", f"int[] entries; static class CBuilder {{ {CODE} }}", "entry"),
    ],
)
def test_a_name_that_it_would_generate_is_refused(annotation, members, name, extract_quoted):
    with pytest.raises(RefusalError, match="would stop Lombok"):
        extract_quoted(f"@lombok.{annotation} class C {{ {members} }}", name)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("@lombok.Cleanup java.io.Reader r = null; «r = open(); f(1);»", "Lombok closes"),
        ("int x = 0; if (n > 0) { «x = 1; while (on) f(1);» } f(x);", "may be endless"),
    ],
)
def test_code_whose_meaning_it_changes_stays(code, reason, extract_quoted):
    with pytest.raises(RefusalError, match=reason):
        extract_quoted(f"@lombok.Value class C {{ boolean on = true; void f(int n) {{ {code} }} }}")


def test_val_is_no_type_even_with_its_package(extract_quoted):
    with pytest.raises(RefusalError, match="the type of s"):
        extract_quoted('class C { void f() { lombok.val s = ""; «s.trim();» } }')
