//! The plugin. `bridgegen package` renames it to `pulumi-resource-NAME`.

fn main() -> std::process::ExitCode {
    provider::main()
}
