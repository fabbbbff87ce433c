//! Each certificate under `tests/forged` has one defect, and the `.error` file beside it holds the exact error.

use crate::files::{certificates, entries, name};
use crate::limits::limits;
use mexcheck::{Limits, check};
use std::fs;
use std::path::{Path, PathBuf};

/// Makes a test for each folder, under the features that its certificates need, and lists the folders.
macro_rules! folders {
    ($($(#[$features:meta])? $test:ident: $folder:literal,)*) => {
        const FOLDERS: &[&str] = &[$($folder),*];

        $(
            $(#[$features])?
            #[test]
            fn $test() {
                each_is_rejected_with_its_error($folder);
            }
        )*
    };
}

folders! {
    format: "format",
    statement: "statement",
    cases: "cases",
    past_a_limit: "limits",
    table: "table",
    move_argument: "move",
    #[cfg(feature = "invariant")]
    invariant: "invariant",
    #[cfg(feature = "induction")]
    induction: "induction",
    #[cfg(feature = "induction")]
    move_by_induction: "move-by-induction",
    #[cfg(feature = "induction")]
    invariant_by_induction: "invariant-by-induction",
    #[cfg(feature = "induction")]
    symmetry: "symmetry",
    #[cfg(feature = "automata")]
    automata: "automata",
    #[cfg(feature = "automata")]
    numeration: "numeration",
    #[cfg(feature = "lemmas")]
    numeration_of_lemmas: "numeration-of-lemmas",
    #[cfg(feature = "large-table")]
    large_table: "large-table",
    #[cfg(feature = "large-table")]
    grundy_table: "grundy-table",
    #[cfg(feature = "period")]
    period: "period",
    #[cfg(all(feature = "lemmas", feature = "automata"))]
    lemmas: "lemmas",
    #[cfg(feature = "lemmas")]
    facts: "facts",
    #[cfg(feature = "induction")]
    symbols: "symbols",
    version_2: "version-2",
    #[cfg(feature = "induction")]
    lists: "lists",
    #[cfg(all(feature = "induction", feature = "automata"))]
    version_2_proofs: "version-2-proofs",
    #[cfg(feature = "automata")]
    digits: "digits",
    // These errors list the kinds of evidence that the build has.
    #[cfg(all(feature = "lemmas", feature = "large-table", feature = "period"))]
    list_of_kinds: "list-of-kinds",
}

#[test]
fn every_folder_has_a_test() {
    let paths = entries("tests/forged");
    let found: Vec<&str> = paths.iter().map(|path| name(path)).collect();
    let mut tested = FOLDERS.to_vec();
    tested.sort_unstable();
    assert_eq!(found, tested);
}

/// A file with a mistyped name, or in a deeper folder, would never be run.
#[test]
fn every_folder_holds_certificates_with_their_errors_and_nothing_else() {
    for folder in FOLDERS {
        let folder = format!("tests/forged/{folder}");
        let mut expected = Vec::new();
        for path in certificates(&folder) {
            expected.push(error_file(&path));
            expected.push(path);
        }
        expected.sort();
        assert_eq!(entries(&folder), expected);
    }
}

fn error_file(certificate: &Path) -> PathBuf {
    certificate.with_extension("").with_extension("error")
}

fn each_is_rejected_with_its_error(folder: &str) {
    for path in certificates(&format!("tests/forged/{folder}")) {
        let expected = fs::read_to_string(error_file(&path)).unwrap();
        // An error about a limit quotes the default. The rest get little, so that a broken checker soon gives up.
        let limits = if expected.contains("-limit: ") {
            Limits::default()
        } else {
            limits(100_000_000, 128 << 20)
        };
        let Err(error) = check(&fs::read(&path).unwrap(), limits) else {
            panic!("{} is accepted", path.display());
        };
        assert_eq!(error.to_string(), expected.trim_end(), "{}", path.display());
    }
}
