from cleave.project.churn import FollowedLines, count_commits
from tests.cli.workspace import branchy, java


def test_commits_follow_a_method_through_moves_and_renames(workspace):
    def commit(name, *members):
        workspace.write(name, java(*members))
        workspace.commit()

    calm = branchy("calm", 30, call="rest")
    commit("A.java", branchy("busy", 3), calm)
    commit("A.java", branchy("busy", 5), calm)
    commit("A.java", "    int field;\n", branchy("busy", 4), calm)
    (workspace.root / "A.java").unlink()
    name = 'é "b" c.java'
    commit(name, "    int field;\n", branchy("busy", 4), calm)
    commit(name, branchy("busy", 4), "-- a/A.java\n", calm, "    int late;\n")
    workspace.write(
        name, "\n\n" + java(branchy("busy", 6), "-- a/A.java\n", calm, "    int late;\n")
    )

    stretches = [
        FollowedLines(4, 11),
        FollowedLines(13, 44),
        FollowedLines(45, 45),
        FollowedLines(1, 2),
    ]
    count_commits(workspace.root, {name: stretches})
    assert [stretch.commits for stretch in stretches] == [3, 1, 1, 0]
