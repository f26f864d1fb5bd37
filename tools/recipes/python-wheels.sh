# What a migrated Python project installs, so that tests need no index for it.
python3 -m venv env
env/bin/pip download --quiet --dest wheels pulumi==3.272.0 pyyaml pip setuptools wheel
