# Cross-compiling without rustup: cargo-zigbuild and zig in bin/, and in env/ a Rust with the source of
# its standard library, which cargo then builds for each target.
conda rust=1.95.0 rust-src=1.95.0
python3 -m venv .
bin/pip install --quiet ziglang==0.17.1 cargo-zigbuild==0.24.1
