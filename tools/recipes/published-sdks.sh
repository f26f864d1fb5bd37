# The SDKs that Pulumi publishes for random and tls, at the releases whose schemas the corpus holds.
for release in random@4.21.1 tls@5.5.1; do
    mkdir -p "nodejs/${release%@*}"
    tar --extract --file "$(npm pack --silent "@pulumi/$release")" --strip-components 1 --directory "nodejs/${release%@*}"
done
python3 -m venv env
env/bin/pip install --quiet --no-deps --target python pulumi-random==4.21.1 pulumi-tls==5.5.1
env/bin/pip install --quiet --target python parver
