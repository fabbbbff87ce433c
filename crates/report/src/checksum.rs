//! Checksums of the text files in a bundle.

use sha2::{Digest, Sha256};

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Whether the bytes have this checksum, or had it before git or a file transfer changed their line ends.
pub fn has_checksum(bytes: &[u8], checksum: &str) -> bool {
    if sha256(bytes) == checksum {
        return true;
    }
    let mut with_lf = Vec::new();
    let mut with_crlf = Vec::new();
    for (index, byte) in bytes.iter().enumerate() {
        match byte {
            b'\r' if bytes.get(index + 1) == Some(&b'\n') => continue,
            b'\n' => with_crlf.push(b'\r'),
            _ => {}
        }
        with_lf.push(*byte);
        with_crlf.push(*byte);
    }
    sha256(&with_lf) == checksum || sha256(&with_crlf) == checksum
}
