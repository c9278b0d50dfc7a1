//! The project's chores.

mod browsers;
mod compat;
mod cross;
mod fuzz;
mod release;
mod toolchain;
mod tools;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const USAGE: &str = "usage: cargo xtask CHORE
  test      the Rust tests, the Python tests, then the browser tests and the tour, against the program and the site
  python    the Python tests alone, on a wheel in a virtual environment under target
  compat    that programs written against release 1 still run, and what it stored still opens;
            with --prepare, only builds the tools for that
  lint      rustfmt, clippy, ruff, mypy, Biome and tsc
  cross     that every crate compiles for Windows and macOS
  workflow  actionlint on the release's workflow
  site      builds the static site in target/site
  tour      the main jobs in WebKit and Firefox, against the program and the site
  sweep     the slow tests
  fuzz [TARGET [SECONDS]]
            every reader, or one, for ten minutes in 1 GiB, with cargo-fuzz
  pack linux | macos | windows | wheel
            builds what a release offers, in target/dist
  try linux | macos | windows | wheel | site
            uses that from an empty folder; on Linux, the program for Windows runs in Wine";

type Outcome = Result<(), String>;

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let outcome = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["test"] => test(),
        ["python"] => run(".", "cargo test --no-run").and_then(|()| test_python()),
        ["compat", "--prepare"] => compat::prepare(),
        ["compat"] => compat::check(),
        ["lint"] => lint(),
        ["cross"] => cross::check(),
        ["workflow"] => release::lint_workflow(),
        ["site"] => site(),
        ["tour"] => browsers::build_and_tour(),
        ["sweep"] => run(".", "cargo test --release --tests -- --ignored --nocapture"),
        ["fuzz"] => fuzz::all(),
        ["fuzz", target] => fuzz::one(target, fuzz::SECONDS),
        ["fuzz", target, seconds] => fuzz::one(target, seconds),
        ["pack", what] => release::pack(what),
        ["try", what] => release::try_out(what),
        _ => Err(USAGE.into()),
    };
    outcome.map_err(|cause| eprintln!("{cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// `cargo test` also builds the program, which the other tests run.
fn test() -> Outcome {
    run(".", "cargo test")?;
    test_python()?;
    install_packages()?;
    let chromium =
        find_chromium().or_else(install_chromium).ok_or("install Chromium, or set CHROMIUM to its path")?;
    finish(command("web", "npm test").env("CHROMIUM", &chromium))?;
    site()?;
    finish(command("web", "npm test").env("CHROMIUM", chromium).env("SPROUTS_SITE", "1"))?;
    browsers::tour_if_possible()
}

fn test_python() -> Outcome {
    install_wheel()?;
    python("pytest")
}

fn install_wheel() -> Outcome {
    install_python_tools()?;
    python("maturin build --profile dev --strip --out target/python/wheels")?;
    python("pip install --quiet --force-reinstall --no-index --find-links target/python/wheels sprouts")
}

fn site() -> Outcome {
    run(".", "cargo run --quiet --example site")
}

fn lint() -> Outcome {
    run(".", "cargo fmt --all --check")?;
    run(".", "cargo clippy --workspace --all-targets -- -D warnings")?;
    install_python_tools()?;
    ["ruff format --check", "ruff check", "mypy"].into_iter().try_for_each(python)?;
    run(".", "cargo test --lib export_bindings")?;
    install_packages()?;
    run("web", "npm run lint")
}

fn install_python_tools() -> Outcome {
    pip_install("--requirement python/requirements.txt")
}

fn pip_install(what: &str) -> Outcome {
    if !root().join("target/python/pyvenv.cfg").exists() {
        run(".", &format!("{} -m venv target/python", if cfg!(windows) { "py" } else { "python3" }))
            .map_err(|cause| format!("{cause}\nThe Python package's checks need Python 3.10 or later."))?;
    }
    python(&format!("pip install --quiet --disable-pip-version-check {what}"))
}

/// Runs a tool of the virtual environment.
fn python(line: &str) -> Outcome {
    finish(&mut python_command(line)?)
}

fn python_command(line: &str) -> Result<Command, String> {
    let folder = root().join("target/python").join(if cfg!(windows) { "Scripts" } else { "bin" });
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&path)));
    let mut tool = command(".", line);
    tool.env("PATH", path.map_err(|error| error.to_string())?);
    Ok(tool)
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
    if from_debian.is_ok() {
        // The tests are quicker with it, but not every system has it.
        run(".", "apt-get install --yes chromium-headless-shell").ok();
    }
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
        .args(arguments.split_whitespace())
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
