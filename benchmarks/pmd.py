"""Asks PMD, which must be on the path, for the cognitive complexity of each method."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

_RULES = """<ruleset name="cognitive" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">
  <description/>
  <rule ref="category/java/design.xml/CognitiveComplexity">
    <properties><property name="reportLevel" value="1"/></properties>
  </rule>
</ruleset>"""


def complexities(paths: list[Path]) -> dict[tuple[Path, int], int]:
    """By file and the line of the method's name. Methods that score 0 are left out."""
    with tempfile.TemporaryDirectory() as folder:
        rules, listed = Path(folder, "rules.xml"), Path(folder, "files.txt")
        rules.write_text(_RULES)
        listed.write_text("\n".join(str(path.resolve()) for path in paths))
        options = ["--format=json", "--threads=0", "--no-cache", "--no-progress"]
        command = ["pmd", "check", f"--file-list={listed}", f"--rulesets={rules}", *options]
        report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {
        (Path(file["filename"]), violation["beginline"]): int(score)
        for file in report["files"]
        for violation in file["violations"]
        for score in re.findall(r"complexity of (\d+)", violation["description"])
    }
