//! Compiles this crate again, for the browser.

use super::assets::Files;
use anyhow::{Context, Result, ensure};
use std::{env, fs, path::Path, process::Command};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// The WASM and its bindings, under the names that Leptos's loader asks for.
pub fn build(out: &Path, release: bool) -> Result<Files> {
    add_target()?;
    let profile = if release { "client-release" } else { "client-dev" };
    // The outer build holds the lock on its own folder. This one is shared by build, test and clippy.
    let target_dir = out.ancestors().nth(3).context("OUT_DIR is not inside a target folder")?.join("client");

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--no-default-features"]);
    cargo.args(["--features", "hydrate", "--target", TARGET, "--profile", profile, "--target-dir"]).arg(&target_dir);
    for (name, _) in env::vars_os() {
        let outer = ["CARGO_FEATURE_", "CARGO_CFG_", "CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"];
        if outer.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    // Panic messages would otherwise tell every visitor where the builder keeps their files.
    if let Ok(cargo_home) = env::var("CARGO_HOME") {
        cargo.env("CARGO_ENCODED_RUSTFLAGS", format!("--remap-path-prefix={cargo_home}="));
    }
    let compiled = cargo.output()?;
    eprint!("{}", String::from_utf8_lossy(&compiled.stderr));
    if !compiled.status.success() {
        // Cargo shows a build script's output only when the script fails outright.
        std::process::exit(1);
    }

    Bindgen::new()
        .input_path(target_dir.join(TARGET).join(profile).join("codeclash.wasm"))
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out)?;
    let read = |name: &str| Ok((name.to_owned(), fs::read(out.join(name))?));
    ["codeclash.js", "codeclash_bg.wasm"].into_iter().map(read).collect()
}

fn add_target() -> Result<()> {
    let library = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if Path::new(String::from_utf8(library.stdout)?.trim()).exists() {
        return Ok(());
    }
    let added = Command::new("rustup").args(["target", "add", TARGET]).status().is_ok_and(|status| status.success());
    ensure!(
        added,
        "the browser client needs Rust's {TARGET} target. Run `rustup target add {TARGET}`, or without rustup \
         install it from your package manager (Debian: libstd-rust-dev-wasm32 and lld)"
    );
    Ok(())
}
