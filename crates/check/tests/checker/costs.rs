//! The rules that each valid certificate uses, and the least limits under which it is accepted.
//!
//! A later release must accept what this one does, so no figure in `costs.txt` may rise. One that falls is a charge
//! that has gone missing, unless the work has gone too.

use crate::certificates::valid;
use mexcheck::{Limits, check};

const RECORDED: &str = include_str!("costs.txt");

/// The rules used under these limits, or the rule that is broken.
fn rules(bytes: &[u8], work: u64, memory: u64) -> Result<String, &'static str> {
    let mut limits = Limits::default();
    (limits.work, limits.memory) = (work, memory);
    check(bytes, limits)
        .map(|verified| verified.rules().join(","))
        .map_err(|error| error.rule())
}

/// The line that `costs.txt` should have, by bisection. It takes long, so only a failure asks for it.
fn measured(name: &str, bytes: &[u8]) -> String {
    const AMPLE: u64 = 1 << 25;
    let least = |passes: &dyn Fn(u64) -> bool| {
        (0..AMPLE.ilog2()).rev().fold(AMPLE - 1, |enough, bit| {
            enough - (u64::from(passes(enough - (1 << bit))) << bit)
        })
    };
    let (work, memory) = (
        least(&|n| rules(bytes, n, AMPLE).is_ok()),
        least(&|n| rules(bytes, AMPLE, n).is_ok()),
    );
    format!(
        "{name} {work} {memory} {}",
        rules(bytes, work, memory).unwrap()
    )
}

#[test]
fn each_valid_certificate_costs_what_is_recorded() {
    for path in valid() {
        let (name, bytes) = (
            path.file_name().unwrap().to_str().unwrap(),
            std::fs::read(&path).unwrap(),
        );
        let is_exact = |line: &str| {
            let [_, work, memory, used] = line.split(' ').collect::<Vec<_>>()[..] else {
                return false;
            };
            let (work, memory) = (work.parse().unwrap(), memory.parse().unwrap());
            rules(&bytes, work, memory) == Ok(used.into())
                && rules(&bytes, work - 1, memory) == Err("work-limit")
                && (memory == 0 || rules(&bytes, work, memory - 1) == Err("memory-limit"))
        };
        let recorded = RECORDED
            .lines()
            .find(|line| line.split(' ').next() == Some(name));
        assert!(
            recorded.is_some_and(is_exact),
            "{recorded:?} should be `{}`",
            measured(name, &bytes)
        );
    }
}
