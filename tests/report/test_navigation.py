"""Getting around the report in real Chromium: links, Back, the mouse, the keyboard and a phone."""

import pytest

from tests.cli.workspace import branchy, java

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
ALL = ["Busy.work", "Calm.rest", "Invoice.print"]


def rows(page):
    return page.locator("#rows a").all_inner_texts()


def opened(page):
    return page.inner_text("#panel-name") if page.is_visible("#panel") else None


def focused(page):
    return page.evaluate("document.activeElement.innerText || document.activeElement.id")


def pasted(page):
    page.evaluate("document.activeElement.after(document.createElement('textarea'))")
    page.press("textarea", "ControlOrMeta+v")
    return page.eval_on_selector("textarea", "box => (box.remove(), box.value)")


def overflowing(page, selector):
    boxes = page.eval_on_selector_all(selector, "all => all.map(e => e.getBoundingClientRect())")
    assert boxes
    return [box for box in boxes if box["left"] < 0 or box["right"] > PHONE["viewport"]["width"]]


def tab_to(page, text, key="Tab"):
    for _ in range(30):
        page.keyboard.press(key)
        if focused(page) == text:
            return
    pytest.fail(f"{key} does not reach {text}")


def test_a_link_opens_its_overload_even_after_the_method_has_moved(workspace, report):
    overloads = [branchy(), branchy(parameters="Map<A, B>[] m, int n", call="second")]
    workspace.write("é & #1/Shop.java", java(*overloads))
    page = report(at="#q=shop")
    page.click("#rows a >> nth=1")
    page.click("text=Copy link")
    fragment = "#" + pasted(page).partition("#")[2]
    assert fragment == page.get_attribute("#rows a >> nth=1", "href")

    workspace.write("é & #1/Shop.java", "\n" * 40 + java(*overloads[::-1]))
    page = report(at=fragment)
    assert "second(0)" in page.inner_text("#source")
    assert page.title().startswith("Shop.work")


def test_links_name_a_line_a_file_or_something_that_is_gone(shop, report):
    page = report(at="#method=Invoice.java:20")
    assert opened(page) == "Invoice.print"
    base = page.url.partition("#")[0]
    page.goto(f"{base}#in=stock/Calm.java")
    assert (opened(page), rows(page), page.is_visible("#missing")) == (None, ["Calm.rest"], False)
    page.go_back()
    page.goto(f"{base}#method=<b>Gone.work()&sort=nonsense&rows=x&%E0")
    assert page.inner_text("#missing").startswith("<b>Gone.work() is not flagged")
    assert (opened(page), rows(page)) == (None, ALL)


def test_back_forward_and_reload_keep_the_filters_and_the_table_together(shop, report):
    page = report()

    def seen():
        controls = page.input_value("#filter"), page.input_value("#rule")
        return *controls, page.inner_text("#crumbs"), rows(page), opened(page)

    steps = [seen()]
    for act in (
        lambda: page.click(".tile.folder >> text=stock"),
        lambda: page.select_option("#rule", "complex-method"),
        lambda: page.locator("#filter").press_sequentially("calm"),
        lambda: page.click("#rows td >> nth=3"),
        lambda: page.click("#close"),
    ):
        act()
        steps.append(seen())
    assert steps[4][3:] == (["Calm.rest"], "Calm.rest")
    for step in steps[-2::-1]:
        page.go_back()
        assert seen() == step
    for step in steps[1:5]:
        page.go_forward()
        assert seen() == step
    page.reload()
    assert seen() == steps[4]


def test_a_class_and_its_flagged_methods_lead_to_each_other(orders, report):
    page = report(*orders, **PHONE)
    tab_to(page, "Tangled classes")
    page.keyboard.press("Enter")
    assert (focused(page), rows(page)) == ("Tangled classes", ["Orders"])
    assert page.get_attribute("#rows a", "href") == "#class=shop/Orders.java:Orders"
    page.tap("#rows a")
    assert not overflowing(page, "#panel :is(h2, p, button, code, .line), td")
    page.tap("#members a >> text=open()")
    assert opened(page) == "Orders.open"
    page.tap("#panel a:text-is('Orders')")
    for expected in ("Orders", "Orders.open", "Orders", None):
        assert (opened(page), rows(page)) == (expected, ["Orders"])
        page.go_back()
    assert "Orders.open" in rows(page)


def test_a_reload_keeps_the_order_the_rows_and_the_place(workspace, report):
    methods = (f"void m{n:03}(int a) {{ if (a > 0 && b) go(); }}\n" for n in range(130))
    workspace.write("Shop.java", java(*methods))
    page = report("--max-cognitive", "1")
    page.click("th >> text=Method")
    page.click("th >> text=Method")
    page.click("#more")
    assert focused(page) == "Shop.m029"
    place = page.evaluate("scrollY")
    page.reload()
    assert rows(page) == [f"Shop.m{n:03}" for n in reversed(range(130))]
    page.wait_for_function("place => place > 0 && scrollY === place", arg=place)


def test_the_keyboard_alone_reaches_the_map_a_method_and_its_command(shop, report):
    page = report()
    tab_to(page, "billing")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert (focused(page), rows(page)) == ("Calm", ["Busy.work", "Calm.rest"])
    tab_to(page, "Calm.rest")
    page.keyboard.press("Enter")
    tab_to(page, "Copy")
    page.keyboard.press("Space")
    assert (focused(page), pasted(page)) == ("Copied", "cleave fix stock/Calm.java:2")
    page.keyboard.press("Escape")
    page.wait_for_url("**#in=stock")
    assert (opened(page), focused(page)) == (None, "Calm.rest")
    tab_to(page, page.inner_text("#title"), "Shift+Tab")
    page.keyboard.press("Enter")
    assert (focused(page), rows(page)) == ("billing", ALL)


def test_only_a_plain_click_beside_the_panel_closes_it(shop, report):
    page = report(viewport={"width": 1500, "height": 900})
    box = page.locator("#rows a").first.bounding_box()
    page.mouse.dblclick(box["x"] + 5, box["y"] + 5)
    assert opened(page) == "Busy.work"
    page.mouse.move(900, 100)
    page.mouse.down()
    page.mouse.move(50, 100)
    page.mouse.up()
    assert opened(page) == "Busy.work"
    page.mouse.click(50, 100)
    assert opened(page) is None


def test_the_filter_finds_packages_members_and_places(workspace, report):
    workspace.write("x/Shop.java", "package org.acme;\n" + java(branchy("a"), branchy("b")))
    workspace.write("y/MyShop.java", java(branchy("c"), name="MyShop"))
    page = report()
    for text, expected in {
        "org.acme": ["Shop.a", "Shop.b"],
        "org.acme.Shop#b": ["Shop.b"],
        "Shop.java:5": ["Shop.a"],
        "\tat org.acme.Shop.b(Shop.java:25)": ["Shop.b"],
        r"C:\work\y\MyShop.java:5:9": ["MyShop.c"],
        "Shop.java:1": [],
    }.items():
        page.fill("#filter", text)
        assert rows(page) == expected, text
    page.click("text=Show all")
    assert len(rows(page)) == 3


def test_on_a_phone_every_figure_and_button_is_in_view(shop, workspace, report):
    name = "AbstractSingletonProxyFactoryBeanDefinitionRegistryPostProcessor"
    workspace.write(f"{name}/{name}.java", java(branchy(name, 40), name=name))
    page = report(**PHONE)
    assert not overflowing(page, "#totals dd, th, td, #filter, #rule, #treemap, #histogram")
    label = "cell => getComputedStyle(cell, '::before').content"
    assert "Priority" in page.eval_on_selector("td.number", label)
    page.tap(".tile.folder >> text=Abstract")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("#rows a")
    assert not overflowing(page, "#panel :is(h2, p, button, code, .listing)")
    page.go_back()
    assert opened(page) is None
