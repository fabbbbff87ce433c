//! Any bytes as a game file: each claim gives a statement, or the file gives an error with a place in its text.
#![no_main]

use mexcert_problem::{Narrowing, Problem};
use mexcert_notation::{GameFile, decode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let errors = match GameFile::parse(&text) {
        Ok(file) => file
            .claims()
            .filter_map(|claim| {
                file.caption(claim);
                Problem::new(&file, claim, &Narrowing::default())
                    .err()
                    .map(|error| file.locate(Some(claim), &error))
            })
            .collect(),
        Err(error) => vec![error],
    };
    for place in errors.into_iter().filter_map(|error| error.place) {
        assert!(
            text.get(place.clone()).is_some(),
            "{place:?} is no part of the text"
        );
    }
});
