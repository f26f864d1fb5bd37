# A virtual environment with Python's packing and publishing clients, a package index, and the
# checker that carries the JSON Schema of GitLab's pipeline file.
python3 -m venv .
bin/pip install --quiet build twine 'pypiserver[passlib]' check-jsonschema
# What `build` installs into its isolated environment, so that tests need no index for it.
bin/pip download --quiet --dest wheels setuptools wheel
