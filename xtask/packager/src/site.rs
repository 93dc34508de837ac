//! Builds the web page into one HTML file, and serves it.

use std::{net::Ipv4Addr, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tiny_http::{Header, Response, Server};
use xshell::{Shell, cmd};

use crate::copy_files;
use crate::modules::{JS_SOURCE_DIRECTORY, build_wasm_module, generate_openings_module};

const SITE_DIRECTORY: &str = "crates/caniwin-web/site";

/// The directory in which esbuild finds the package `caniwin`.
const PACKAGES_DIRECTORY: &str = "target/web-packages";

/// The files that are bundled. In `index.html`, a comment with the file's path marks where each
/// bundle is inserted.
const ENTRY_POINTS: [&str; 2] = ["styles/main.css", "main.js"];

/// The oldest browsers that the page supports.
const BROWSER_TARGETS: &str = "chrome115,firefox102,safari16.4";

/// Writes `index.html`, with its styles and its script inline, to `output_directory`.
pub fn build(sh: &Shell, output_directory: &str) -> Result<()> {
    cmd!(sh, "npm install --no-save --no-audit --no-fund")
        .run()
        .context("cannot install esbuild; building the page requires Node.js and npm")?;
    write_library_modules(sh, &format!("{PACKAGES_DIRECTORY}/caniwin"))?;

    let mut page = sh.read_file(format!("{SITE_DIRECTORY}/index.html"))?;
    for entry_point in ENTRY_POINTS {
        let placeholder = format!("/* {entry_point} */");
        ensure!(page.contains(&placeholder), "index.html has no placeholder `{placeholder}`");
        page = page.replacen(&placeholder, &bundle_entry_point(sh, entry_point)?, 1);
    }
    Ok(sh.write_file(format!("{output_directory}/index.html"), page)?)
}

/// Writes the modules of the npm package that the page imports to `package_directory`.
fn write_library_modules(sh: &Shell, package_directory: &str) -> Result<()> {
    sh.remove_path(package_directory)?;
    copy_files(sh, JS_SOURCE_DIRECTORY, package_directory)?;
    sh.write_file(format!("{package_directory}/openings.js"), generate_openings_module(sh)?)?;
    let (solver_module, _types) = build_wasm_module(sh, "solver")?;
    Ok(sh.write_file(format!("{package_directory}/solver-wasm.js"), solver_module)?)
}

/// Returns `entry_point` and everything that it imports, minified.
///
/// JavaScript becomes a classic script, because not every browser can start a module worker from a
/// page on disk. esbuild escapes `</script` and `</style`, so the output can be inlined.
fn bundle_entry_point(sh: &Shell, entry_point: &str) -> Result<String> {
    let path = format!("{SITE_DIRECTORY}/{entry_point}");
    let options = ["--bundle", "--minify", "--format=iife", "--log-level=warning"];
    // Without this, esbuild follows the `paths` in tsconfig.json, which lead to type declarations.
    let ignore_tsconfig = "--tsconfig-raw={}";
    let bundle =
        cmd!(sh, "npx esbuild {path} {options...} {ignore_tsconfig} --target={BROWSER_TARGETS}")
            .env("NODE_PATH", sh.current_dir().join(PACKAGES_DIRECTORY))
            .read()?;
    Ok(bundle)
}

/// Answers every request on `port` with the current contents of `index.html` in `directory`.
pub fn serve(directory: PathBuf, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    println!("serving http://{}/ until Ctrl-C", server.server_addr());
    let content_type: Header = "Content-Type: text/html".parse().expect("the header is valid");
    for request in server.incoming_requests() {
        let response = Response::from_data(std::fs::read(directory.join("index.html"))?);
        // A client that disconnects must not stop the server.
        let _ = request.respond(response.with_header(content_type.clone()));
    }
    Ok(())
}
