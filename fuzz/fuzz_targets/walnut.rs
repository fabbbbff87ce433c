//! Any bytes as a file of Walnut: it gives an automaton that has a value at every position, or an error on one of its lines.
#![no_main]

use mexcert_guessing::walnut;
use mexcert_notation::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    match walnut::read(&text) {
        Ok(automaton) => {
            for coordinate in [0, 1, 1000] {
                assert!(automaton.value(&vec![coordinate; automaton.tracks]) <= 63);
            }
        }
        Err(error) => assert!(
            (1..=text.lines().count().max(1)).contains(&error.line),
            "{error} is on no line of the text"
        ),
    }
});
