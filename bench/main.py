"""Runs bridgegen and Pulumi's own tools side by side, on Linux. Arguments pick parts; slow ones run only if picked."""

import sys
import tempfile
from pathlib import Path

import generator
import journeys
import runtime

USUAL = [generator.sdks, generator.schema, generator.scale, generator.python_import, runtime.startup, runtime.preview]

if __name__ == "__main__":
    by_name = {part.__name__: part for part in [*USUAL, generator.aws, journeys.migration, journeys.first_release]}
    print("| Work | bridgegen | Peer | Ratio |\n|---|---|---|---|")
    for part in [by_name[name] for name in sys.argv[1:]] or USUAL:
        with tempfile.TemporaryDirectory() as work:
            part(Path(work).resolve())
