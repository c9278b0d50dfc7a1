//! What the commands that search have in common: their options, their progress display, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use sprouts_shell::{Setup, Watcher, read_memory};

use crate::terminal::tell;

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How much of the machine a search takes.
#[derive(clap::Args)]
pub(crate) struct Resources {
    /// Threads to search with [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// The most memory that the process takes, such as 2G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = read_memory)]
    memory: Option<u64>,
}

impl Resources {
    pub(crate) fn setup(&self, misere: bool) -> Setup {
        let mut setup = Setup::default();
        (setup.misere, setup.threads, setup.memory) = (misere, self.threads, self.memory);
        setup
    }
}

/// Lets Ctrl-C stop a search cleanly. At any other time, or a second time, there is nothing to wait for.
pub(crate) fn catch_interrupts() {
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) || !IS_SEARCHING.load(Ordering::Relaxed) {
            std::process::exit(3);
        }
    });
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// Shows one search for as long as it is kept.
pub(crate) struct Spinner(ProgressBar);

impl Spinner {
    pub(crate) fn new(name: &str) -> Self {
        IS_SEARCHING.store(true, Ordering::Relaxed);
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {prefix:.24!}  {wide_msg}");
        let style = style.unwrap_or(ProgressStyle::default_spinner());
        Self(ProgressBar::new_spinner().with_style(style).with_prefix(name.to_owned()))
    }
}

impl Watcher for Spinner {
    fn is_interrupted(&self) -> bool {
        is_interrupted()
    }

    fn show(&self, progress: &str) {
        self.0.set_message(progress.to_owned());
    }

    fn warn(&self, message: &str) {
        self.0.suspend(|| tell(format_args!("warning: {message}")));
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        IS_SEARCHING.store(false, Ordering::Relaxed);
    }
}
