//! The commands that make things for a paper, run as a user runs them.

mod bundle;
#[path = "../common/mod.rs"]
mod common;
mod explain;
mod lean;
mod plot;
mod remainders;
mod table;
mod terminal;
mod travel;

use common::Folder;

impl Folder {
    /// The output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, 0, "{arguments}: {run:?}");
        run.out
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, message: &str) {
        let run = self.run(arguments);
        assert_eq!(
            (run.code, run.err.trim_end()),
            (2, format!("error: {message}").as_str())
        );
    }
}

/// Line breaks and runs of spaces count as one space.
#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let even = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(
            even(text).contains(&even(part)),
            "{part:?} is not in:\n{text}"
        );
    }
}
