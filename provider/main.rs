fn main() -> std::process::ExitCode {
    bridgegen::provider_main()
}
