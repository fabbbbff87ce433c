//! The exact charges of the quick valid certificates.
//!
//! A charge that rises could refuse a stored certificate, and one that falls could lose the bound on hostile input. So
//! `ledger.txt` gives the least work and the least memory at which each certificate is accepted, the rules that it uses,
//! and the part of its evidence that one byte less is refused in. A certificate need not have a line.
//!
//! After a deliberate change to a charge, or to take in new certificates, write the file anew and read its diff:
//!
//! ```sh
//! WRITE_LEDGER=1 cargo test -p mexcheck --test checker ledger::the_lines
//! ```
//!
//! One charge depends on the width of `usize`: the memory for the rare heaps of a period. The figures are those for 64
//! bits, and at any other width the memory of a period is not tested.

use crate::files::{certificates, name};
use crate::limits::limits;
use crate::valid::is_built;
use mexcheck::check;
use std::path::PathBuf;
use std::{env, fs};

const LEDGER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/checker/ledger.txt");

const FOLDERS: [&str; 4] = ["accepted", "trees", "version-1", "version-2"];

/// A certificate that needs more steps gets no line.
const QUICK: u64 = 3_000_000;

const AMPLE: u64 = u64::MAX;

struct Line<'a> {
    certificate: &'a str,
    work: u64,
    memory: u64,
    rules: Vec<&'a str>,
    /// Such as `lemma 2:`, or empty.
    place: String,
}

fn lines(ledger: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for line in ledger.lines().skip(1) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [certificate, work, memory, rules, place @ ..] = &words[..] else {
            panic!("`{line}` has fewer than four columns");
        };
        lines.push(Line {
            certificate,
            work: work.parse().unwrap(),
            memory: memory.parse().unwrap(),
            rules: rules.split(',').collect(),
            place: place.join(" "),
        });
    }
    lines
}

/// The valid certificates, each by the name that its line would have.
fn stored() -> Vec<(String, PathBuf)> {
    let mut stored = Vec::new();
    for folder in FOLDERS {
        for path in certificates(&format!("tests/{folder}")) {
            let stem = name(&path).trim_end_matches(".cert.json");
            stored.push((format!("{folder}/{stem}"), path));
        }
    }
    stored
}

fn outcome(bytes: &[u8], work: u64, memory: u64) -> String {
    check(bytes, limits(work, memory)).map_or_else(|error| error.to_string(), |_| "accepted".into())
}

fn assert_exact(line: &Line, bytes: &[u8]) {
    let hint = format!(
        "{}: the head of ledger.rs says what to do",
        line.certificate
    );
    if !line.rules.iter().all(|rule| is_built(rule)) {
        let error = check(bytes, limits(line.work, line.memory)).expect_err(&hint);
        assert_eq!(error.rule(), "format", "{hint}");
        return;
    }
    assert_eq!(outcome(bytes, line.work, line.memory), "accepted", "{hint}");

    let work = line.work - 1;
    assert_eq!(
        outcome(bytes, work, AMPLE),
        format!("work-limit: this takes more than {work} steps; --work raises the limit"),
        "{hint}"
    );

    if line.memory > 0 && (usize::BITS == 64 || !line.rules.contains(&"period")) {
        let memory = line.memory - 1;
        let message = format!("{} {}", line.place, too_little_memory(memory));
        assert_eq!(
            outcome(bytes, AMPLE, memory),
            format!("memory-limit: {}", message.trim_start()),
            "{hint}"
        );
    }
}

fn too_little_memory(limit: u64) -> String {
    format!("this takes more than {limit} bytes of memory")
}

/// Makes a test for each of these rules. A line belongs to the first of them that it has.
macro_rules! groups {
    ($($test:ident: $rule:literal,)*) => {
        const GROUPS: &[&str] = &[$($rule),*];

        $(
            #[test]
            fn $test() {
                each_charge_is_exact($rule);
            }
        )*
    };
}

groups! {
    symmetry: "symmetry",
    lemmas: "lemmas",
    move_arguments: "move",
    automata: "automata",
    invariants: "invariant",
    large_tables: "large-table",
    grundy_tables: "grundy-table",
    periods: "period",
    tables: "table",
}

fn group(line: &Line) -> &'static str {
    let first = GROUPS.iter().find(|rule| line.rules.contains(rule));
    first.unwrap_or_else(|| panic!("no test takes {}", line.certificate))
}

fn each_charge_is_exact(rule: &str) {
    let ledger = fs::read_to_string(LEDGER).unwrap();
    let mut lines = lines(&ledger);
    lines.retain(|line| group(line) == rule);
    assert!(!lines.is_empty(), "no line has the rule {rule}");
    for (certificate, path) in stored() {
        if let Some(line) = lines.iter().find(|line| line.certificate == certificate) {
            assert_exact(line, &fs::read(path).unwrap());
        }
    }
}

#[test]
fn the_lines_name_stored_certificates_in_order() {
    if env::var_os("WRITE_LEDGER").is_some() {
        fs::write(LEDGER, measured_ledger()).unwrap();
    }
    let mut stored = stored().into_iter();
    for line in lines(&fs::read_to_string(LEDGER).unwrap()) {
        assert!(
            stored.any(|(certificate, _)| certificate == line.certificate),
            "{} is gone, repeated or out of order",
            line.certificate
        );
    }
}

fn measured_ledger() -> String {
    let mut ledger = row(["certificate", "work", "memory", "rules", "place"]);
    for (certificate, path) in stored() {
        let bytes = fs::read(path).unwrap();
        let rules = match check(&bytes, limits(QUICK, AMPLE)) {
            Ok(verified) => verified.rules().join(","),
            Err(error) if error.rule() == "work-limit" => continue,
            Err(error) => panic!("{certificate}: {error}"),
        };
        let work = least(|work| check(&bytes, limits(work, AMPLE)).is_ok());
        let memory = least(|memory| check(&bytes, limits(AMPLE, memory)).is_ok());
        let place = memory.checked_sub(1).map_or_else(String::new, |less| {
            let error = check(&bytes, limits(AMPLE, less)).unwrap_err();
            error.message().replace(&too_little_memory(less), "")
        });
        let (work, memory) = (work.to_string(), memory.to_string());
        ledger += &row([&certificate, &work, &memory, &rules, &place]);
    }
    ledger
}

fn row([certificate, work, memory, rules, place]: [&str; 5]) -> String {
    let row = format!("{certificate:<56} {work:>7} {memory:>8} {rules:<28} {place}");
    format!("{}\n", row.trim_end())
}

fn least(is_enough: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = (0, 1);
    while !is_enough(high) {
        (low, high) = (high + 1, 2 * high);
    }
    while low < high {
        let middle = low.midpoint(high);
        if is_enough(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}
