"""The parts of a Markdown page that tests look at."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^(?:<!-- not run: (.+) -->\n+)? *```(\w*)\n((?:.*\n)*?) *```$", re.MULTILINE)


@dataclass
class Block:
    place: str
    text: str
    # From a comment `<!-- not run: REASON -->` above the block.
    excuse: str


class Page:
    def __init__(self, path):
        self.path = Path(path)
        text = self.path.read_text()
        self.shell_blocks = [
            Block(self.place(text, found.start(3)), found[3], found[1])
            for found in FENCED.finditer(text)
            if found[2] in ("sh", "bash", "shell")
        ]
        self.prose = FENCED.sub(lambda found: "\n" * found[0].count("\n"), text)

    def place(self, text, offset):
        line = text.count("\n", 0, offset) + 1
        return f"{self.path}:{line}"

    def find(self, pattern):
        """The place and the first group of each match in the prose."""
        for found in re.finditer(pattern, self.prose, re.MULTILINE):
            yield self.place(self.prose, found.start()), found[1]


def exit_with(complaints):
    complaints = list(complaints)
    print(*complaints, sep="\n")
    sys.exit(bool(complaints))
