//! Builds the C package: a relocatable prefix with the header, the libraries, and the files that
//! pkg-config and CMake read.

use std::env::consts::DLL_SUFFIX;

use anyhow::Result;
use xshell::{Shell, cmd};
use xtask::{copy_files, copy_licences};

/// Increment it when a released function or struct changes incompatibly, so that no program loads
/// a library with a different ABI.
const ABI_VERSION: u32 = 0;

/// The files that are generated from `crates/caniwin-c/templates`, and their directories.
const TEMPLATES: [(&str, &str); 3] = [
    ("caniwin.pc", "lib/pkgconfig"),
    ("caniwin-config.cmake", "lib/cmake/caniwin"),
    ("caniwin-config-version.cmake", "lib/cmake/caniwin"),
];

/// The names and linker flags that differ between ELF and Mach-O.
struct Platform {
    shared_library: String,
    /// The name that a program records at link time and loads at start-up.
    soname: String,
    soname_flag: &'static str,
    /// Removes unreferenced sections from a statically linked program.
    dead_code_flag: &'static str,
}

impl Platform {
    fn for_host() -> Self {
        if cfg!(target_vendor = "apple") {
            let shared_library = format!("libcaniwin.{ABI_VERSION}.dylib");
            Self {
                soname: format!("@rpath/{shared_library}"),
                shared_library,
                soname_flag: "-install_name",
                dead_code_flag: "-dead_strip",
            }
        } else {
            let shared_library = format!("libcaniwin{DLL_SUFFIX}.{ABI_VERSION}");
            Self {
                soname: shared_library.clone(),
                shared_library,
                soname_flag: "-soname",
                dead_code_flag: "--gc-sections",
            }
        }
    }
}

/// Builds the libraries and writes the package to `output_directory`.
pub fn package(sh: &Shell, output_directory: &str) -> Result<()> {
    let platform = Platform::for_host();
    let system_libraries = build_libraries(sh, &platform)?;
    write_templates(sh, output_directory, &platform, &system_libraries)?;
    copy_libraries(sh, output_directory, &platform)?;
    copy_files(sh, "crates/caniwin-c/include", &format!("{output_directory}/include"))?;
    sh.copy_file("docs/c.md", format!("{output_directory}/README.md"))?;
    copy_licences(sh, output_directory)
}

/// Returns the linker flags of the system libraries that the static library depends on.
fn build_libraries(sh: &Shell, platform: &Platform) -> Result<String> {
    let Platform { soname, soname_flag, .. } = platform;
    let flags_path = "target/release/caniwin_c.libraries";
    cmd!(sh, "cargo rustc --release --package caniwin-c --")
        .arg(format!("-Clink-arg=-Wl,{soname_flag},{soname}"))
        .arg(format!("--print=native-static-libs={flags_path}"))
        .run()?;
    // The C compiler adds libgcc itself, and the shared libgcc_s would break a `-static` link.
    let flags = sh.read_file(flags_path)?.replace("-lgcc_s ", "");
    Ok(flags.trim().to_owned())
}

fn write_templates(
    sh: &Shell,
    output_directory: &str,
    platform: &Platform,
    system_libraries: &str,
) -> Result<()> {
    let substitutions = [
        ("@VERSION@", env!("CARGO_PKG_VERSION")),
        ("@SYSTEM_LIBRARIES@", system_libraries),
        ("@SHARED_LIBRARY@", &platform.shared_library),
        ("@SONAME@", &platform.soname),
        ("@DEAD_CODE_FLAG@", platform.dead_code_flag),
    ];
    for (file_name, directory) in TEMPLATES {
        let mut contents = sh.read_file(format!("crates/caniwin-c/templates/{file_name}.in"))?;
        for (placeholder, value) in substitutions {
            contents = contents.replace(placeholder, value);
        }
        sh.write_file(format!("{output_directory}/{directory}/{file_name}"), contents)?;
    }
    Ok(())
}

fn copy_libraries(sh: &Shell, output_directory: &str, platform: &Platform) -> Result<()> {
    let shared_library = &platform.shared_library;
    let lib_directory = format!("{output_directory}/lib");
    // Cargo's files are named `libcaniwin_c`, because the Rust crate has the name `caniwin`.
    sh.copy_file("target/release/libcaniwin_c.a", format!("{lib_directory}/libcaniwin.a"))?;
    sh.copy_file(
        format!("target/release/libcaniwin_c{DLL_SUFFIX}"),
        format!("{lib_directory}/{shared_library}"),
    )?;
    cmd!(sh, "ln -s {shared_library} {lib_directory}/libcaniwin{DLL_SUFFIX}").run()?;
    Ok(())
}
