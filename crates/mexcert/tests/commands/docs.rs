//! Runs the examples in the README and the manual.
//!
//! A block marked `game` must parse, and one marked `game FILE` is saved under that name. In a block marked `console`
//! each line that starts with `$ ` is run, and the lines below it are what it prints, where `...` stands for any lines.
//! A block marked `json` that holds a whole certificate must check.
#![cfg(unix)]

use crate::common::{Folder, project};
use std::path::Path;
use walkdir::WalkDir;

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Returns how many examples the page has.
fn run_page(page: &Path) -> usize {
    let (text, folder) = (std::fs::read_to_string(page).unwrap(), Folder::with(&[]));
    if text.contains("```console") {
        let copied = folder.shell(&format!("cp -R '{}' .", project("certificates").display()));
        assert_eq!(copied.code, 0, "{}", copied.err);
    }
    let mut examples = 0;
    for block in text.split("\n```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap_or((block, ""));
        match kind.split_once(' ').unwrap_or((kind, "")) {
            ("game", "") => drop(mexcert::claims(body.as_bytes()).unwrap()),
            ("game", name) => folder.write(name, format!("{body}\n")),
            ("json", _) if body.contains("\"version\"") => {
                drop(mexcheck::check(body.as_bytes(), Default::default()).unwrap())
            }
            ("console", _) => {
                for step in format!("\n{body}").split("\n$ ").skip(1) {
                    let lines: Vec<&str> = step.lines().collect();
                    let command = lines[0].replace("cargo run -qr --bin mexcert --", "mexcert");
                    let printed = folder.shell(&format!("exec 2>&1; {command}")).out;
                    let shown: Vec<&str> = printed
                        .lines()
                        .filter(|line| !line.starts_with("working on "))
                        .collect();
                    assert!(
                        matches(&lines[1..], &shown),
                        "{}: `{}` printed\n{printed}",
                        page.display(),
                        lines[0]
                    );
                }
            }
            _ => continue,
        }
        examples += 1;
    }
    examples
}

#[test]
fn the_readme_runs() {
    assert!(run_page(&project("README.md")) > 0);
}

#[test]
fn the_manual_runs() {
    let files = WalkDir::new(project("docs"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 0);
}
