//! `sprouts backup` and `sprouts restore`.

use std::path::PathBuf;

use sprouts_server::{BackupError, Contents};
use sprouts_shell::Failure;

use crate::log;
use crate::play::data_folder;
use crate::terminal::print;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sprouts backup /srv/backups/sprouts.tar --data /var/lib/sprouts")]
pub(crate) struct Args {
    /// The tar file to write. One that is there is replaced
    file: PathBuf,
    /// The folder to copy [default: "sprouts" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    sprouts restore /srv/backups/sprouts.tar --data /var/lib/sprouts\n  \
    sprouts restore --no-backup --data /var/lib/sprouts")]
pub(crate) struct RestoreArgs {
    /// What `sprouts backup` wrote
    #[arg(required_unless_present = "no_backup")]
    file: Option<PathBuf>,
    /// Mend a damaged database from what can still be read of it
    #[arg(long, conflicts_with = "file")]
    no_backup: bool,
    /// The folder to restore, which may be new or in use [default: "sprouts" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

fn failure(doing: &str, error: BackupError) -> Failure {
    let message = format!("cannot {doing}: {error}");
    if matches!(error, BackupError::BadInput(..)) {
        Failure::bad_input(message)
    } else {
        Failure::failed(message)
    }
}

fn words(Contents { rooms, classes, files, .. }: Contents) -> String {
    let count = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
    let files = count(files, "file", "files");
    format!(
        "{}, {} and {files} of games and settings",
        count(rooms, "room", "rooms"),
        count(classes, "class", "classes")
    )
}

pub(crate) fn run(Args { file, data }: Args) -> Result<(), Failure> {
    let contents =
        sprouts_server::back_up(&data_folder(data)?, &file).map_err(|error| failure("back up", error))?;
    print(format_args!("{} has {}.", file.display(), words(contents)))
}

pub(crate) fn restore(RestoreArgs { file, data, .. }: RestoreArgs) -> Result<(), Failure> {
    log::start(None);
    let data = data_folder(data)?;
    let contents =
        sprouts_server::restore(file.as_deref(), &data).map_err(|error| failure("restore", error))?;
    match file {
        Some(_) => {
            print(format_args!("{} is restored from a backup of {}.", data.display(), words(contents)))
        }
        None => print(format_args!("{} has a sound database.", data.display())),
    }
}
