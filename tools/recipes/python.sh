# A virtual environment with the test runner, the linters and Pulumi's Python runtime.
python3 -m venv .
bin/pip install --quiet pulumi==3.272.0 pytest pytest-xdist mypy ruff pyyaml
