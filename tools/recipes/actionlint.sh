# The checker of GitHub workflows, and the shell checker that it calls, under env/bin.
conda actionlint shellcheck
