# Cross-compiling without rustup: cargo-zigbuild and zig in bin/, and in env/ a Rust with the source of
# its standard library, which cargo then builds for each target.
conda rust=1.95.0 rust-src=1.95.0
python3 -m venv .
bin/pip install --quiet ziglang==0.17.1 cargo-zigbuild==0.24.1
# rustc names musl's start files where rustup would put them. cargo-zigbuild drops those names in favour of zig's own.
for processor in x86_64 aarch64; do
    folder=env/lib/rustlib/$processor-unknown-linux-musl/lib/self-contained
    mkdir -p "$folder" && touch "$folder"/{crt1,rcrt1,crti,crtn,crtbegin,crtbeginS,crtend,crtendS}.o
done
