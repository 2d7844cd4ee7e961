fn main() -> std::process::ExitCode {
    alenkin::run()
}
