//! What a server says while it runs.

use std::io;

use tracing_subscriber::filter::LevelFilter;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Form {
    Text,
    Json,
}

/// With no form, only troubles and their ends are told, as plain sentences.
pub(crate) fn start(form: Option<Form>) {
    // A log on a full disk must not stop the server, and reporting that to the same place would panic.
    let log = tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false).with_target(false);
    match form {
        None => log.with_max_level(LevelFilter::WARN).without_time().with_level(false).init(),
        Some(Form::Text) => log.init(),
        Some(Form::Json) => log.json().flatten_event(true).init(),
    }
}
