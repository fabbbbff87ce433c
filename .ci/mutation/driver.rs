//! Checks the certificates that standard input lists, one JSON object to a line, and stops at the first wrong answer.
//! It prints a line for each right one.

use mexcheck::{Limits, check};
use serde::Deserialize;

#[derive(Deserialize)]
struct Job {
    path: String,
    limits: Option<(u64, u64)>,
    error: Option<String>,
    rules: Option<Vec<String>>,
}

fn main() {
    for line in std::io::stdin().lines() {
        let job: Job = serde_json::from_str(&line.unwrap()).unwrap();
        let mut limits = Limits::default();
        if let Some(given) = job.limits {
            (limits.work, limits.memory) = given;
        }
        let answer = check(&std::fs::read(&job.path).unwrap(), limits);
        assert_eq!(answer.as_ref().err().map(ToString::to_string), job.error);
        if let Some(rules) = job.rules {
            assert_eq!(answer.unwrap().rules(), rules);
        }
        println!("passed");
    }
}
