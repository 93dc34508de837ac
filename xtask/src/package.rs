//! `cargo xtask package`: builds each distributable package into `target/dist`.

use std::str::FromStr;

use anyhow::Result;
use xshell::{Shell, cmd};
use xtask::run_packager;

use crate::{c, cli_archive, flags, python};

const PUBLISHED_CRATES: [&str; 7] = [
    "caniwin-tables",
    "caniwin",
    "caniwin-kernel",
    "caniwin-solve",
    "caniwin-gen",
    "caniwin-judge",
    "caniwin-cli",
];

#[derive(Clone, Copy, Debug)]
pub enum PackageKind {
    Cli,
    Rust,
    C,
    Python,
    Js,
    Web,
}

impl PackageKind {
    const ALL: [Self; 6] = [Self::Cli, Self::Rust, Self::C, Self::Python, Self::Js, Self::Web];

    /// The package's name on the command line and in `target/dist`.
    fn as_str(self) -> &'static str {
        match self {
            Self::Cli => "cli",
            Self::Rust => "rust",
            Self::C => "c",
            Self::Python => "python",
            Self::Js => "js",
            Self::Web => "web",
        }
    }
}

impl FromStr for PackageKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|kind| kind.as_str() == name).ok_or_else(|| {
            let expected_names = Self::ALL.map(Self::as_str).join(", ");
            format!("unknown package `{name}`; expected one of {expected_names}")
        })
    }
}

/// Builds the packages that `flags` names, or all packages if it names none.
pub fn build_packages(shell: &Shell, flags: &flags::Package) -> Result<()> {
    let kinds = if flags.packages.is_empty() { &PackageKind::ALL[..] } else { &flags.packages };
    let default_interpreters = ["python3".to_owned()];
    let interpreters =
        if flags.python.is_empty() { &default_interpreters[..] } else { &flags.python };
    for &kind in kinds {
        build_package(shell, kind, interpreters)?;
    }
    Ok(())
}

/// Builds one package into an emptied directory, and returns the path of the directory.
pub fn build_package(
    shell: &Shell,
    kind: PackageKind,
    python_interpreters: &[String],
) -> Result<String> {
    // The packaging steps read cargo's output from `target`, whatever the user has configured.
    let _environment_guard = shell.push_env("CARGO_TARGET_DIR", shell.current_dir().join("target"));
    let output_directory = format!("target/dist/{}", kind.as_str());
    shell.remove_path(&output_directory)?;
    shell.create_dir(&output_directory)?;
    match kind {
        PackageKind::Cli => cli_archive::build_archive(shell, &output_directory)?,
        PackageKind::Rust => package_crates(shell, &output_directory)?,
        PackageKind::C => c::package(shell, &output_directory)?,
        PackageKind::Python => python::package(shell, &output_directory, python_interpreters)?,
        PackageKind::Js => run_packager(shell, &["js", &output_directory])?,
        PackageKind::Web => run_packager(shell, &["site", &output_directory])?,
    }
    println!("built {output_directory}");
    Ok(output_directory)
}

fn package_crates(shell: &Shell, output_directory: &str) -> Result<()> {
    let package_options = PUBLISHED_CRATES.iter().flat_map(|name| ["--package", name]);
    // Cargo builds each package against copies of its siblings, which it caches by version and target
    // directory. With a reused directory, it would build against outdated sources.
    let temporary_directory = shell.create_temp_dir()?;
    let target_directory = temporary_directory.path();
    cmd!(shell, "cargo package --allow-dirty --target-dir {target_directory} {package_options...}")
        .run()?;
    let version = env!("CARGO_PKG_VERSION");
    for name in PUBLISHED_CRATES {
        let archive_path = target_directory.join(format!("package/{name}-{version}.crate"));
        shell.copy_file(archive_path, output_directory)?;
    }
    Ok(())
}
