//! Usage: `mexcert-bindgen MODULE.wasm FOLDER`.
//!
//! The program `wasm-bindgen` does the same, but must have exactly the version of the library in the module. Here the
//! lock file holds both.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, module, folder] = &arguments[..] else {
        bail!("usage: mexcert-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
