//! Compiles this crate again, for the browser.

use super::{assets::Files, prune::prune};
use anyhow::{Context, Result, anyhow, ensure};
use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};
use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::{Options, transform};

const TARGET: &str = "wasm32-unknown-unknown";

/// The WASM and its bindings, under the names that Leptos's loader asks for, and the parts that load on demand.
pub fn build(out: &Path, release: bool) -> Result<Files> {
    add_target()?;
    let profile = if release { "client-release" } else { "client-dev" };
    // The outer build holds the lock on its own folder. This one is shared by build, test and clippy.
    let target_dir = out.ancestors().nth(3).context("OUT_DIR is not inside a target folder")?.join("client");

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--no-default-features"]);
    cargo.args(["--features", "hydrate", "--target", TARGET, "--profile", profile, "--target-dir"]).arg(&target_dir);
    // Splitting needs to know what refers to what.
    cargo.args(["--", "-Clink-arg=--emit-relocs"]);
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

    split(&fs::read(target_dir.join(TARGET).join(profile).join("codeclash.wasm"))?, out, release)
}

fn split(whole: &[u8], out: &Path, release: bool) -> Result<Files> {
    let main = out.join("codeclash.wasm");
    let mut options = Options::new(whole);
    (options.output_dir, options.main_out_path) = (out, &main);
    (options.link_name, options.main_module) = ("./parts.js", "./codeclash.js");
    let parts = transform(options).map_err(|error| anyhow!("cannot split the client: {error:#}"))?;
    for part in &parts.split_modules {
        // Written again, a part loses its function names and the padding that splitting needed.
        let mut module = walrus::ModuleConfig::new().generate_name_section(false).parse_file(part)?;
        prune(&mut module);
        walrus::passes::gc::run(&mut module);
        module.emit_wasm_file(part)?;
    }
    if release {
        let mut module = walrus::Module::from_file(&main)?;
        prune(&mut module);
        module.emit_wasm_file(&main)?;
    }
    let needs: BTreeMap<_, _> = parts.prefetch_map.into_iter().collect();
    let needs: String = needs.iter().map(|(part, files)| format!("({part:?}, &{files:?}),")).collect();
    fs::write(out.join("parts.rs"), format!("&[{needs}]"))?;

    Bindgen::new()
        .input_path(main)
        .web(true)?
        .keep_lld_exports(true)
        .demangle(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out)?;
    let read =
        |path: PathBuf| Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), fs::read(path)?));
    ["codeclash.js", "codeclash_bg.wasm", "parts.js"]
        .map(|name| out.join(name))
        .into_iter()
        .chain(parts.split_modules)
        .map(read)
        .collect()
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
