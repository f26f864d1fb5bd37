"""Follows a page of the manual as a reader would, in one shell.

Every `sh` and `console` block is run. In a `console` block, the lines under a command must be among those that it
prints, in that order; `...` stands for any text. A command must succeed, unless the page shows its error. A block
whose label is followed by `file=PATH` is saved as that file, one with `append=PATH` is added to it, and one with
`replace=PATH` takes the place of the line that sets the same key.
"""

import os
import re
import shlex
from dataclasses import dataclass, field

from harness import run

BLOCK = re.compile(r"^```(\w+)(?: (file|append|replace)=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
END_OF_STEP = "--- exit status "
# What differs from run to run, or from machine to machine.
VARYING = re.compile(r"alpha\.\d+\+\w+|\d+(\.\d+)? ?(s|[kKM]i?B)\b|(linux|darwin)-(amd64|arm64)|\b[0-9a-f]{7,64}\b")


@dataclass
class Step:
    command: str
    shown: list = field(default_factory=list)

    @property
    def fails(self):
        return any(line.lstrip().startswith(("error:", "Stale:")) for line in self.shown)


def steps(markdown):
    found = []
    for label, action, path, text in BLOCK.findall(markdown):
        if action == "replace":
            key, line = shlex.quote(text.split("=")[0] + "="), shlex.quote(text.strip())
            edit = "index($0, key) == 1 { $0 = line; found = 1 } { print } END { exit !found }"
            found.append(
                Step(f"edited=$(awk -v key={key} -v line={line} '{edit}' {path}) && echo \"$edited\" > {path}")
            )
        elif action:
            found.append(Step(f"cat {'>' if action == 'file' else '>>'} {path} <<'END'\n{text}END"))
        elif label == "sh":
            found += [Step(line) for line in text.splitlines() if line]
        elif label == "console":
            for line in text.splitlines():
                if line.startswith("$ "):
                    found.append(Step(line.removeprefix("$ ")))
                elif line.strip():
                    found[-1].shown.append(line)
    return found


def follow(markdown, folder, env, stand_ins=()):
    """`stand_ins` maps what the page says, such as a server's address, to what the test has in its place."""
    for said, used in dict(stand_ins).items():
        markdown = markdown.replace(said, str(used))
    planned = steps(markdown)
    assert planned, "the page has no commands"
    script = "".join(f'{step.command}\nprintf "\\n{END_OF_STEP}%s\\n" $?\n' for step in planned)
    printed = run("bash", "-c", f"exec 2>&1 </dev/null\n{script}", cwd=folder, env=env).stdout
    results = re.findall(rf"(.*?)\n{END_OF_STEP}(\d+)\n", printed, re.DOTALL)
    if transcript := os.environ.get("MANUAL_TRANSCRIPT"):
        with open(transcript, "a") as file:
            file.writelines(f"$ {step.command}\n{output}" for step, (output, _) in zip(planned, results, strict=True))
    for step, (output, status) in zip(planned, results, strict=True):
        assert (status != "0") == step.fails, f"`{step.command}` gave {status}:\n{output}"
        remaining = iter(output.splitlines())
        for line in (line for line in step.shown if line.strip() != "..."):
            assert any(matches(line, actual) for actual in remaining), f"`{step.command}` lacks\n{line}\nin\n{output}"


def matches(shown, actual):
    shown, actual = (" ".join(VARYING.sub("_", line).split()) for line in (shown, actual))
    return re.fullmatch(".*".join(map(re.escape, shown.split("..."))), actual)
