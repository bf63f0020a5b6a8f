//! Writes the table of embedded files that `server::assets` includes.

use anyhow::Result;
use sha2::{Digest, Sha256};
use std::{collections::BTreeMap, fmt::Write as _, fs, io::Write as _, path::Path};

pub type Files = BTreeMap<String, Vec<u8>>;

const PAGE_SOURCES: [&str; 4] =
    ["src/pages/document.rs", "src/pages/icons.svg", "src/pages/theme.rs", "src/ui/help.rs"];

pub fn embed(files: &Files, out: &Path, release: bool) -> Result<()> {
    let mut hash = Sha256::new();
    // The device keeps pages too, so a change to them is a new build.
    for path in PAGE_SOURCES {
        println!("cargo::rerun-if-changed={path}");
        hash.update(fs::read(path)?);
    }
    let mut table = String::new();
    for (name, plain) in files {
        hash.update(name);
        hash.update(plain);
        let mime = mime_guess::from_path(name).first_or_octet_stream();
        let compress = release && !name.ends_with(".png") && !name.ends_with(".woff2");
        let encodings = if compress { vec![("br", brotli(plain)?), ("gzip", gzip(plain)?)] } else { Vec::new() };

        let include = |encoding: &str, bytes: &[u8]| -> Result<String> {
            let path = out.join(format!("{name}.{encoding}"));
            fs::write(&path, bytes)?;
            Ok(format!("include_bytes!({path:?})"))
        };
        write!(table, "Asset {{ name: {name:?}, mime: \"{mime}\", plain: {}, encoded: &[", include("plain", plain)?)?;
        for (encoding, bytes) in encodings {
            write!(table, "({encoding:?}, {}),", include(encoding, &bytes)?)?;
        }
        writeln!(table, "] }},")?;
    }
    println!("cargo::rustc-env=CODECLASH_BUILD={}", hex::encode(&hash.finalize()[..6]));
    Ok(fs::write(out.join("assets.rs"), format!("&[{table}]"))?)
}

fn brotli(mut plain: &[u8]) -> Result<Vec<u8>> {
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut plain, &mut compressed, &brotli::enc::BrotliEncoderParams::default())?;
    Ok(compressed)
}

/// Browsers ask for Brotli only over HTTPS and on localhost.
fn gzip(plain: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(plain)?;
    Ok(encoder.finish()?)
}
