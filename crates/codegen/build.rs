//! The templates and the support code are embedded, and the compiler alone would not notice a new file.

fn main() {
    println!("cargo::rerun-if-changed=../../templates");
    println!("cargo::rerun-if-changed=../../sdk");
}
