//! Compiles what we use of Terraform's protocol with protox, so that building needs no `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=terraform.proto");
    let files = protox::compile(["terraform.proto"], ["."])?;
    tonic_prost_build::configure().build_client(false).bytes(".").btree_map(".").compile_fds(files)?;
    Ok(())
}
