import subprocess

import pytest

from model_export.repositories import Repository


@pytest.fixture
def history(tmp_path):
    """Makes a clone with one commit for each version of Shop.java."""

    def make(*versions, name="acme/shop"):
        folder = tmp_path / "clones" / name
        folder.mkdir(parents=True)
        git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run([*git, "init", "-q"], check=True)
        for version in versions:
            (folder / "Shop.java").write_bytes(version.encode())
            subprocess.run([*git, "-c", "core.autocrlf=false", "add", "."], check=True)
            subprocess.run([*git, "commit", "-qm", "Change"], check=True)
        return Repository(name, folder / ".git")

    return make


@pytest.fixture
def before():
    return """\
class Shop {
    void print(List<Item> items) {
        out.println("Invoice");
        int total = 0;
        for (Item item : items) {
            total += item.price() * item.count();
        }
        out.println(total);
        out.flush();
    }
}
"""


@pytest.fixture
def after():
    return """\
class Shop {
    void print(List<Item> items) {
        out.println("Invoice");
        int total = totalOf(items);
        out.println(total);
        out.flush();
    }

    private int totalOf(List<Item> goods) {
        int total = 0;
        for (Item item : goods) {
            total += item.price() * item.count();
        }
        return total;
    }
}
"""
