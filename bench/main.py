"""Runs bridgegen and Pulumi's own tools side by side, on Linux. Arguments pick parts; slow ones run only if picked."""

import sys
import tempfile
from pathlib import Path

import generator
import go_builds
import journeys
import runtime

SLOW = [generator.aws_schema, generator.aws, go_builds.go_builds, journeys.migration, journeys.first_release]
USUAL = [generator.sdks, generator.schema, generator.scale, generator.python_import, runtime.startup, runtime.preview]

if __name__ == "__main__":
    by_name = {part.__name__: part for part in [*USUAL, *SLOW]}
    print("| Work | bridgegen | Peer | Ratio |\n|---|---|---|---|")
    for part in [by_name[name] for name in sys.argv[1:]] or USUAL:
        with tempfile.TemporaryDirectory() as work:
            part(Path(work).resolve())
