//! The `kinetype` command.

fn main() -> std::process::ExitCode {
    kinetype::cli::run(std::env::args_os()).into()
}
