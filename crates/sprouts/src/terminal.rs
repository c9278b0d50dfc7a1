//! How a command fails, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

pub(crate) enum Failure {
    /// Status 1: the command could not do its job.
    Failed(String),
    /// Status 2: it was asked for something that makes no sense.
    BadInput(String),
    /// Status 3: it stopped at a limit, or was interrupted, before it had the answer.
    Limit(String),
    /// Status 0: whoever read the output has stopped, as `head` does.
    OutputClosed,
}

impl Failure {
    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }
}

/// Prints one line of results.
pub(crate) fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::OutputClosed,
        _ => Failure::Failed(format!("cannot write the output: {error}")),
    })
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
    let (status, cause) = match catch_unwind(AssertUnwindSafe(command)) {
        Ok(Ok(()) | Err(Failure::OutputClosed)) => return ExitCode::SUCCESS,
        Ok(Err(Failure::Failed(cause))) => (1, format!("error: {cause}")),
        Ok(Err(Failure::BadInput(cause))) => (2, format!("error: {cause}")),
        Ok(Err(Failure::Limit(cause))) => (3, format!("stopped: {cause}")),
        Err(_) => return ExitCode::FAILURE,
    };
    tell(cause);
    ExitCode::from(status)
}
