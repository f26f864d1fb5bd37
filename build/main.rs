//! Compiles our two `.proto` files with protox, so that building needs no `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build");
    if std::env::var_os("CARGO_FEATURE_GENERATOR").is_some() {
        // They are embedded, and the compiler alone would not notice a new one.
        println!("cargo::rerun-if-changed=templates");
    }
    let files = protox::compile(["pulumi.proto", "terraform.proto"], ["build"])?;
    tonic_prost_build::configure().build_client(false).bytes(".").btree_map(".").compile_fds(files)?;
    Ok(())
}
