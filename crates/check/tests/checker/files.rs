//! Finds the certificates that the project keeps for the checker's sake.

use std::fs;
use std::path::{Path, PathBuf};

/// Everything in a folder of the project, in order.
pub fn entries(folder: &str) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut paths = Vec::new();
    for entry in fs::read_dir(root.join(folder)).expect(folder) {
        paths.push(entry.unwrap().path());
    }
    paths.sort();
    paths
}

/// The certificates in a folder of the project, of which there must be some.
pub fn certificates(folder: &str) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.retain(|path| name(path).ends_with(".cert.json"));
    assert!(!paths.is_empty(), "{folder} holds no certificate");
    paths
}

pub fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
