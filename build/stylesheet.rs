use std::{fs, io};

/// Every file in style/, in name order.
pub fn read() -> io::Result<String> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/style"))?;
    let mut paths = folder.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "css"));
    paths.sort();
    paths.iter().map(fs::read_to_string).collect()
}
