mod assets;
mod client;
mod prune;
mod stylesheet;

use anyhow::Result;
use std::{env, fs, path::PathBuf};

/// What the client is made from. A change anywhere else leaves it alone.
const CLIENT_SOURCES: [&str; 11] = [
    "Cargo.toml",
    "Cargo.lock",
    "src/lib.rs",
    "src/protocol.rs",
    "src/protocol",
    "src/api/mod.rs",
    "src/api/encoding.rs",
    "src/client",
    "src/game",
    "src/solver",
    "src/ui",
];

pub fn run() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let release = env::var("PROFILE")? == "release";
    for path in CLIENT_SOURCES.into_iter().chain(["public"]) {
        println!("cargo::rerun-if-changed={path}");
    }

    let mut files = client::build(&out, release)?;
    for entry in fs::read_dir("public")? {
        let entry = entry?;
        files.insert(entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?);
    }
    // A development server reads style/ at each request instead, so a style change compiles nothing.
    println!("cargo::rustc-check-cfg=cfg(live_styles)");
    if release {
        println!("cargo::rerun-if-changed=style");
        files.insert("codeclash.css".into(), compact(&stylesheet::read()?).into_bytes());
        for (_, script) in files.iter_mut().filter(|(name, _)| name.ends_with(".js")) {
            *script = compact(str::from_utf8(script)?).into_bytes();
        }
    } else {
        println!("cargo::rustc-cfg=live_styles");
    }
    assets::embed(&files, &out, release)
}

/// Styles or a script without comments and indentation, which are a seventh of them even compressed.
fn compact(text: &str) -> String {
    regex::Regex::new(r"(?ms)/\*.*?\*/|^\s*//[^\n]*|^\s+").expect("a valid pattern").replace_all(text, "").into_owned()
}
