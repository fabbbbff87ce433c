//! The switches of the woven crates. `MUTANT` holds the number of the one that is on. If `REACHED` names a file, each
//! of the others adds its number to that file when it is first reached.

use std::env::{var, var_os};
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static KNOWN_TO_BE_OFF: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; 1 << 16];
static MUTANT: LazyLock<Option<u16>> = LazyLock::new(|| Some(var("MUTANT").ok()?.parse().unwrap()));
static REACHED: LazyLock<Option<File>> =
    LazyLock::new(|| Some(File::options().append(true).open(var_os("REACHED")?).unwrap()));

#[inline(always)]
pub fn on(number: u16) -> bool {
    !KNOWN_TO_BE_OFF[number as usize].load(Relaxed) && look(number)
}

#[cold]
#[inline(never)]
fn look(number: u16) -> bool {
    if *MUTANT == Some(number) {
        return true;
    }
    KNOWN_TO_BE_OFF[number as usize].store(true, Relaxed);
    if let Some(mut file) = REACHED.as_ref() {
        file.write_all(format!("{number}\n").as_bytes()).unwrap();
    }
    false
}
