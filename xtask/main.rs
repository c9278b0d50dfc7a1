//! The project's chores.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const USAGE: &str = "usage: cargo xtask test | lint | site | sweep
  test   the Rust tests, then the browser tests in Chromium, against the program and against the site
  site   builds the static site in target/site
  lint   rustfmt, clippy, Biome and tsc
  sweep  the slow tests";

type Outcome = Result<(), String>;

fn main() -> ExitCode {
    let outcome = match std::env::args().nth(1).as_deref() {
        Some("test") => test(),
        Some("lint") => lint(),
        Some("site") => site(),
        Some("sweep") => run(".", "cargo test --release --workspace --tests -- --ignored --nocapture"),
        _ => Err(USAGE.into()),
    };
    outcome.map_err(|cause| eprintln!("{cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn test() -> Outcome {
    run(".", "cargo test --workspace")?;
    run(".", "cargo build --package sprouts")?;
    install_packages()?;
    let chromium =
        find_chromium().or_else(install_chromium).ok_or("install Chromium, or set CHROMIUM to its path")?;
    finish(command("web", "npm test").env("CHROMIUM", &chromium))?;
    site()?;
    finish(command("web", "npm test").env("CHROMIUM", chromium).env("SPROUTS_SITE", "1"))
}

fn site() -> Outcome {
    run(".", "cargo run --quiet --example site")
}

fn lint() -> Outcome {
    run(".", "cargo fmt --all --check")?;
    run(".", "cargo clippy --workspace --all-targets -- -D warnings")?;
    run(".", "cargo test --package sprouts-game --lib export_bindings")?;
    install_packages()?;
    run("web", "npm run lint")
}

fn install_packages() -> Outcome {
    let changed =
        |path: &str| root().join("web").join(path).metadata().and_then(|about| about.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    run("web", "npm ci --no-audit --no-fund")
        .map_err(|cause| format!("{cause}\nThe page's checks need Node.js 20 or later."))
}

fn find_chromium() -> Option<PathBuf> {
    if let Some(path) = std::env::var_os("CHROMIUM") {
        return Some(path.into());
    }
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let on_path = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    let usual = [
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ];
    on_path.chain(usual.map(PathBuf::from)).find(|path| path.is_file())
}

/// Installs Debian's Chromium if we may, and otherwise Playwright's own, which an empty path stands for.
fn install_chromium() -> Option<PathBuf> {
    let from_debian = run(".", "apt-get update").and_then(|()| run(".", "apt-get install --yes chromium"));
    let from_playwright = || run("web", "npx playwright-core install chromium").ok().map(|()| PathBuf::new());
    from_debian.ok().and_then(|()| find_chromium()).or_else(from_playwright)
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn command(folder: &str, line: &str) -> Command {
    eprintln!("$ {line}");
    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let is_script = cfg!(windows) && program.starts_with("np");
    let mut command = Command::new(if is_script { format!("{program}.cmd") } else { program.into() });
    command
        .args(arguments.split(' '))
        .current_dir(root().join(folder))
        .env("DEBIAN_FRONTEND", "noninteractive");
    command
}

fn run(folder: &str, line: &str) -> Outcome {
    finish(&mut command(folder, line))
}

fn finish(command: &mut Command) -> Outcome {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().map_err(|error| format!("cannot run {program}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{program} failed: {status}")) }
}
