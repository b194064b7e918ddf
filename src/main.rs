//! The `crossroads` binary.

fn main() -> std::process::ExitCode {
    crossroads::run_command_line()
}
