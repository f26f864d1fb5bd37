# Pulumi's Python language host, as env/bin/pulumi-language-python. Later releases of it are on no package index.
conda pulumi-sdk-python=3.125.0 --no-deps
