//! Results, messages and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use serde::Serialize;
use sprouts_shell::Failure;

/// Prints one line of results. If whoever read them has stopped, as `head` does, the program is done.
pub(crate) fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => std::process::exit(0),
        _ => Failure::Failed(format!("cannot write the output: {error}")),
    })
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(value).map_err(Failure::failed)?)
}

/// Prints a message. It is no failure if nobody can read it.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(crate) fn word_panics() {
    std::panic::set_hook(Box::new(|fault| {
        tell(format_args!("error: a bug in Sprouts, please report it: {fault}"))
    }));
}

pub(crate) fn exit_code(command: impl FnOnce() -> Result<(), Failure>) -> ExitCode {
    let Ok(result) = catch_unwind(AssertUnwindSafe(command)) else { return ExitCode::FAILURE };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    let (status, word) = match failure {
        Failure::BadInput(_) => (2, "error"),
        Failure::Limit(_) => (3, "stopped"),
        _ => (1, "error"),
    };
    tell(format_args!("{word}: {failure}"));
    ExitCode::from(status)
}
