fn main() -> std::process::ExitCode {
    carom::run()
}
