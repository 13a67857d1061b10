import pytest

from model_export.mining.__main__ import main
from model_export.mining.cases import read_shard, shards
from model_export.repositories import find_repositories
from model_export.split import part_of


def test_resumes_and_leaves_test_repositories_alone(history, before, after, tmp_path, capsys):
    history(before, after)
    history(before, after, name="acme/logback")
    arguments = [str(tmp_path / "clones"), str(tmp_path / "data")]
    assert main(arguments) == 0
    assert capsys.readouterr().out == "acme/shop: 1 mined\nacme/shop: 1 inlined\n"
    assert main(arguments) == 0
    assert capsys.readouterr().out == ""


def test_a_revert_and_its_redo_count_once(history, before, after, tmp_path):
    history(before, after, before, after)
    main([str(tmp_path / "clones"), str(tmp_path / "data")])
    assert len(read_shard(shards(tmp_path / "data" / "mined")["acme/shop"])) == 1


def test_shares_cover_each_repository_once(history, before, after, tmp_path):
    names = [history(before, after, name=f"{owner}/shop").name for owner in "abcd"]
    done = []
    for share in "12":
        main([str(tmp_path / "clones"), str(tmp_path / share), "--share", share, "2"])
        done += shards(tmp_path / share / "mined")
    assert sorted(done) == names


def test_an_index_gives_the_same_cases_without_mining(history, before, after, tmp_path):
    history(before, after)
    clones, index = str(tmp_path / "clones"), str(tmp_path / "index.csv.gz")
    main([clones, str(tmp_path / "first"), "--write-index", index])
    main([clones, str(tmp_path / "second"), "--index", index])
    (first,), (second,) = (
        read_shard(shards(tmp_path / run / "mined")["acme/shop"]) for run in ("first", "second")
    )
    assert (second.host, second.span, second.name) == (first.host, first.span, first.name)


def test_a_clone_is_named_by_its_origin(history, before, tmp_path):
    history(before, name="renamed").git(
        "remote", "add", "origin", "git@example.org:qos/logback.git"
    )
    assert list(find_repositories(tmp_path / "clones")) == ["qos/logback"]


def test_a_missing_file_reads_as_empty(history, before):
    assert list(history(before).read(["HEAD:No such.java", "HEAD:Shop.java"])) == ["", before]


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("qos-ch/logback", "test"),
        ("fork/LogBack", "test"),
        ("stanfordnlp/CoreNLP", "test"),
        ("openjdk/jdk17u", "test"),
        ("apache/maven", "validation"),
        ("apache/kafka", "training"),
    ],
)
def test_the_split(name, part):
    assert part_of(name) == part
