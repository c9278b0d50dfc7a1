//! The tour of the page in WebKit and Firefox, and the programs that it needs.

use std::path::PathBuf;

use crate::{Outcome, command, finish, install_packages, root, run, site};

/// A program of the tour: the variable that may give its path, its usual names, and how it is installed.
struct Tool {
    variable: &'static str,
    names: &'static [&'static str],
    install: fn() -> Outcome,
}

const TOOLS: [Tool; 4] = [
    Tool {
        variable: "WEBKIT_DRIVER",
        names: &["WebKitWebDriver"],
        install: || from_debian("webkit2gtk-driver"),
    },
    Tool { variable: "XVFB", names: &["Xvfb"], install: || from_debian("xvfb") },
    Tool { variable: "FIREFOX", names: &["firefox-esr", "firefox"], install: || from_debian("firefox-esr") },
    Tool { variable: "GECKODRIVER", names: &["geckodriver"], install: install_geckodriver },
];

/// Where geckodriver is installed, as Debian has none.
const GECKODRIVER: &str = "target/geckodriver";

type Paths = Vec<(&'static str, PathBuf)>;

pub(crate) fn build_and_tour() -> Outcome {
    let paths = tools()?;
    run(".", "cargo build --package sprouts")?;
    site()?;
    install_packages()?;
    tour(&paths)
}

/// Tours what is built already. A machine that cannot have the browsers may leave it out, unless it is CI.
pub(crate) fn tour_if_possible() -> Outcome {
    match tools() {
        Ok(paths) => tour(&paths),
        Err(cause) if std::env::var("CI").is_ok_and(|value| value == "true") => Err(cause),
        Err(cause) => {
            eprintln!("{cause}\nThe tour in WebKit and Firefox is left out.");
            Ok(())
        }
    }
}

fn tour(paths: &Paths) -> Outcome {
    finish(command("web", "npm run tour").envs(paths.clone()))?;
    finish(command("web", "npm run tour").envs(paths.clone()).env("SPROUTS_SITE", "1"))
}

fn tools() -> Result<Paths, String> {
    if !cfg!(target_os = "linux") {
        return Err("The tour needs WebKitGTK, and so Linux.".into());
    }
    TOOLS.iter().map(|tool| Ok((tool.variable, tool.find_or_install()?))).collect()
}

impl Tool {
    fn find_or_install(&self) -> Result<PathBuf, String> {
        if let Some(path) = self.find() {
            return Ok(path);
        }
        let advice =
            format!("The tour needs {}. Install it, or set {} to its path.", self.names[0], self.variable);
        (self.install)().map_err(|cause| format!("{cause}\n{advice}"))?;
        self.find().ok_or(advice)
    }

    fn find(&self) -> Option<PathBuf> {
        if let Some(path) = std::env::var_os(self.variable) {
            return Some(path.into());
        }
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::env::split_paths(&path).chain([root().join(GECKODRIVER).join("bin")]);
        folders
            .flat_map(|folder| self.names.iter().map(move |name| folder.join(name)))
            .find(|path| path.is_file())
    }
}

fn from_debian(package: &str) -> Outcome {
    run(".", "apt-get update")?;
    run(".", &format!("apt-get install --yes --no-install-recommends {package}"))
}

/// conda-forge has it built. Without micromamba it is compiled from Mozilla's crate, which takes minutes.
fn install_geckodriver() -> Outcome {
    run(
        ".",
        &format!(
            "micromamba create --yes --quiet --prefix ./{GECKODRIVER} --channel conda-forge geckodriver"
        ),
    )
    .or_else(|_| run(".", &format!("cargo install --locked --root {GECKODRIVER} geckodriver")))
}
