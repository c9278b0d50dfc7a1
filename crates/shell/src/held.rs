//! Files that another program may have open, which on Windows stands in the way.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

/// Windows cannot lock a file that is open only for appending, nor empty one that another has locked.
pub fn lock_file(path: &Path) -> io::Result<File> {
    File::options().create(true).write(true).truncate(false).open(path)
}

/// Windows will not replace or move a file while a backup, another tab or a virus scanner reads it.
pub fn patiently(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for pause in [5, 20, 100, 400, 1000].into_iter().filter(|_| cfg!(windows)) {
        match rename() {
            Err(error) if matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {
                std::thread::sleep(Duration::from_millis(pause))
            }
            done => return done,
        }
    }
    rename()
}
