//! Builds the browser client and embeds it in the server, so that `cargo run` is the whole set-up.

#[cfg(feature = "ssr")]
#[path = "build/mod.rs"]
mod build;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "ssr")]
    if let Err(error) = build::run() {
        println!("cargo::error={error:#}");
    }
}
