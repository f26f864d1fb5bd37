//! The plugin: serves Pulumi's provider protocol by driving an unmodified Terraform provider.

/// Runs the plugin.
pub fn main() -> std::process::ExitCode {
    eprintln!("the plugin is not built yet");
    std::process::ExitCode::FAILURE
}
