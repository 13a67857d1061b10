import pytest

from cleave.naming.classes import class_names
from model_export.classes.moves import main_class


def named(*methods, around="", taken=()):
    members = "".join(f"private void {method}() {{ work(); }}" for method in methods)
    host = main_class(f"class OrderService {{ {members} void work() {{}} {around} }}")
    return class_names(host.methods[: len(methods)], [], taken)


@pytest.mark.parametrize(
    ("methods", "name"),
    [
        ("parseDateRange parseDateRanges isDateRange", "DateRangeParser"),
        ("checkAddress validateAddresses verifyStreet", "AddressValidator"),
        ("printHeader printBody printFooter", "OrderPrinter"),
        ("a b", "OrderHelper"),
        ("isTaxed taxOf addTax", "OrderTaxHelper"),
    ],
)
def test_a_name_has_a_topic_and_a_role(methods, name):
    assert named(*methods.split())[0] == name


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("computeNextRetryDate", "RetryDateCalculator"),
        ("checkAndWriteTaxReportsToDisk", "TaxReportWriter"),
        ("splitLinesOfInvoices", "InvoiceLineSplitter"),
        ("readTable0", "OrderTableReader"),
        ("isShippingFree", "ShippingFreeChecker"),
    ],
)
def test_a_group_that_serves_one_method_is_named_after_it(head, name):
    helpers = "private void getA() { getB(); } private void getB() {}"
    host = main_class(f"class OrderService {{ void {head}() {{ getA(); }} {helpers} }}")
    assert class_names(host.methods, [])[0] == name


def test_no_name_is_one_of_the_file_or_of_another_job():
    assert named("a", "b", around="OrderHelper helper;") == ("OrderSupport",)
    assert named("a", "b", taken={"OrderHelper", "OrderSupport"}) == ("OrderServicePart1",)
