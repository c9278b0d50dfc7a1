//! Positions, games and files, as the commands take them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use sprouts_game::Import;

use sprouts_rules::Lands;

use crate::failure::Failure;

/// The most bytes in a line of standard input.
const MAX_LINE: u64 = 64 * 1024;

/// How many characters are shown on each side of a faulty one.
const CONTEXT: usize = 36;

/// A position, and how it is named in the results.
pub(crate) struct Asked {
    pub(crate) name: String,
    pub(crate) lands: Lands,
}

/// The positions that a command is asked about.
#[derive(clap::Args)]
pub(crate) struct Positions {
    /// A position string, a number of starting spots, or - to read one a line from standard input
    position: String,
    /// Line ends that the spots of a start take, when it is given as a number: 3 or 4
    #[arg(long, value_name = "L", default_value_t = 3, value_parser = clap::value_parser!(u8).range(3..=4))]
    start_lines: u8,
}

impl Positions {
    pub(crate) fn is_list(&self) -> bool {
        self.position == "-"
    }

    /// A lone position that is bad fails at once, before any file is touched.
    pub(crate) fn read(&self) -> Result<Box<dyn Iterator<Item = Result<Asked, String>>>, Failure> {
        if self.is_list() {
            return Ok(Box::new(positions_on_stdin(self.start_lines)));
        }
        Ok(Box::new([Ok(position(&self.position, self.start_lines).map_err(Failure::BadInput)?)].into_iter()))
    }
}

/// Reads a position string, or a bare number for that many starting spots.
pub(crate) fn position(text: &str, start_lines: u8) -> Result<Asked, String> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if text.starts_with(|c| ('1'..='9').contains(&c)) && text.bytes().all(|byte| byte.is_ascii_digit()) {
        let name = format!("{}*{text}", if start_lines == 4 { 'w' } else { '0' });
        let lands = name.parse().map_err(|_| {
            let shown: String = text.chars().take(CONTEXT).collect();
            format!(
                "a start has at most {} spots, not {shown}. For a position string of digits, add \"!\"",
                Lands::MAX_LIVES / usize::from(start_lines)
            )
        })?;
        return Ok(Asked { name, lands });
    }
    let lands = text.parse().map_err(|error: sprouts_rules::ReadError| {
        let skipped = error.place.saturating_sub(CONTEXT);
        let shown: String = text
            .chars()
            .skip(skipped)
            .take(2 * CONTEXT)
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        format!("{error}\n  {shown}\n  {}^", " ".repeat(error.place - skipped))
    })?;
    Ok(Asked { name: text.into(), lands })
}

/// The positions on standard input, a line each. A bad line is an error of its own, and reading goes on.
fn positions_on_stdin(start_lines: u8) -> impl Iterator<Item = Result<Asked, String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let mut is_broken = false;
    let lines = (1..).map_while(move |number| {
        bytes.clear();
        let line =
            match input.by_ref().take(if is_broken { 0 } else { MAX_LINE }).read_until(b'\n', &mut bytes) {
                Ok(0) => return None,
                Ok(length) if (length as u64) < MAX_LINE => Ok(String::from_utf8_lossy(&bytes).into_owned()),
                Ok(_) => Err(format!("it is longer than {MAX_LINE} bytes")),
                Err(error) => Err(error.to_string()),
            };
        is_broken = line.is_err();
        Some((number, line))
    });
    let is_blank = |line: &String| line.chars().all(|c| c.is_whitespace() || c == '\u{feff}');
    lines.filter(move |(_, line)| !line.as_ref().is_ok_and(is_blank)).map(move |(number, line)| {
        line.and_then(|line| position(&line, start_lines)).map_err(|cause| format!("line {number}: {cause}"))
    })
}

#[derive(clap::Args)]
pub(crate) struct GameFile {
    /// A file with a saved game, a club record or a link, or - for standard input
    file: PathBuf,
}

impl GameFile {
    pub(crate) fn read(&self) -> Result<Import, Failure> {
        let (path, mut bytes) = (&self.file, Vec::new());
        open(path)?
            .take(Import::MAX_TEXT as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| bad_file(path, error))?;
        if bytes.len() > Import::MAX_TEXT {
            return Err(bad_file(path, format_args!("it is larger than {} MiB", Import::MAX_TEXT >> 20)));
        }
        // Text that is neither UTF-8 nor marked as UTF-16 is as a rule from an old editor on Windows.
        let encoding =
            if str::from_utf8(&bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
        encoding.decode(&bytes).0.parse().map_err(|error| bad_file(path, error))
    }
}

/// A file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<impl BufRead + use<>, Failure> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| bad_file(path, error))?),
    };
    Ok(BufReader::new(source))
}

pub(crate) fn bad_file(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let path = if path == Path::new("-") { Path::new("standard input") } else { path };
    Failure::bad_input(format!("{}: {cause}", path.display()))
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
