//! Starting by a double click, which can give no option, and may give no window or one that closes at once.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use crate::terminal::tell;

/// A copy whose name begins so is `sprouts --lan`. A browser may add to the name of a download.
const FOR_A_CLASS: &str = "sprouts-class";

/// It is set in a terminal that the program has opened for itself.
const OWN_WINDOW: &str = "SPROUTS_OWN_WINDOW";

/// Runs the program with its arguments, where its messages can be read and it can be stopped.
pub(crate) fn run(program: impl FnOnce(Vec<OsString>) -> ExitCode) -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os());
    let may_be_clicked = arguments.len() == 1;
    #[cfg(target_os = "linux")]
    if may_be_clicked {
        move_into_a_terminal();
    }
    let status = program(with_implied_option(arguments));
    // The Terminal of macOS stays open by itself.
    let window_closes = cfg!(windows) || std::env::var_os(OWN_WINDOW).is_some();
    if status != ExitCode::SUCCESS && may_be_clicked && window_closes && io::stdin().is_terminal() {
        tell("Press Enter to close.");
        let _ = io::stdin().read_line(&mut String::new());
    }
    status
}

fn with_implied_option(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let name = arguments.first().and_then(|program| Path::new(program).file_name()).unwrap_or_default();
    let has_command = arguments.get(1).is_some_and(|first| !first.as_encoded_bytes().starts_with(b"-"));
    if name.to_string_lossy().to_lowercase().starts_with(FOR_A_CLASS)
        && !has_command
        && !arguments.iter().any(|argument| argument == "--lan")
    {
        arguments.insert(1, "--lan".into());
    }
    arguments
}

/// A file manager gives a program no terminal, so it would serve unseen until the user logs out.
/// This returns only if the program has a terminal, needs none, or finds none.
#[cfg(target_os = "linux")]
fn move_into_a_terminal() {
    use std::os::unix::fs::FileTypeExt;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const TERMINALS: [(&str, &[&str]); 7] = [
        ("xdg-terminal-exec", &[]),
        ("x-terminal-emulator", &["-e"]),
        ("ptyxis", &["--"]),
        ("gnome-terminal", &["--"]),
        ("konsole", &["-e"]),
        ("xfce4-terminal", &["-x"]),
        ("xterm", &["-e"]),
    ];
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // Under `nohup` or in a pipe, it was started from a terminal or by a script, which reads what it prints.
    let is_attended = std::fs::File::open("/dev/tty").is_ok()
        || std::fs::metadata("/dev/stdout").is_ok_and(|output| output.file_type().is_fifo());
    let Ok(program) = std::env::current_exe() else { return };
    if !is_attended && !is_set(OWN_WINDOW) && (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) {
        // Some terminals split a lone word at its spaces, and some do not pass the environment on.
        let script = format!(r#"{OWN_WINDOW}=1 exec "$0""#);
        for (terminal, options) in TERMINALS {
            let _ =
                Command::new(terminal).args(options).args(["/bin/sh", "-c", &script]).arg(&program).exec();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_copy_for_a_class_opens_the_network() {
        for (given, meant) in [
            ("sprouts", "sprouts"),
            ("sprouts-class/sprouts", "sprouts-class/sprouts"),
            ("Downloads/sprouts-class", "Downloads/sprouts-class --lan"),
            ("Sprouts-Class-windows(1).exe --port 80", "Sprouts-Class-windows(1).exe --lan --port 80"),
            ("sprouts-class --lan", "sprouts-class --lan"),
            ("sprouts-class solve 3", "sprouts-class solve 3"),
        ] {
            let words = |line: &str| Vec::from_iter(line.split(' ').map(OsString::from));
            assert_eq!(with_implied_option(words(given)), words(meant));
        }
    }
}
