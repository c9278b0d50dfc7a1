//! `sprouts completions`.

use clap_complete::Shell;
use sprouts_shell::Failure;

use crate::terminal::print;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    sprouts completions bash > ~/.local/share/bash-completion/completions/sprouts\n  \
    sprouts completions fish > ~/.config/fish/completions/sprouts.fish")]
pub(crate) struct Args {
    /// The shell that is to complete commands and options
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut command: clap::Command) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sprouts", &mut script);
    print(String::from_utf8_lossy(&script).trim_end())
}
