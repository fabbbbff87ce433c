//! The README of a bundle: its results, and how to check them.

use super::{APPENDIX, AppendixPlace, Bundle, CHECKSUMS, LEAN_FOLDER, SIGNATURE};
use crate::document::{Block, Document, Line, code, filled, paragraph, prose, text};
use crate::explain;
use std::collections::BTreeSet;

/// The oldest version that runs `verify.py`.
const PYTHON: &str = "3.9";

impl Bundle {
    pub(super) fn readme(&self, place: AppendixPlace) -> Document {
        let appendix = match place {
            AppendixPlace::InFolder => code(APPENDIX),
            AppendixPlace::Apart => prose("The paper's appendix"),
        };
        let opening = format!(
            "The rules of the game and the claims about it are in @. Each certificate repeats the rules and one \
             claim, with evidence that can be checked without any search. @ sets them out as arguments. \
             {SIGNATURE} {}.",
            env!("CARGO_PKG_VERSION")
        );
        let mut blocks = vec![
            Block::Paragraph(filled(&opening, [code(&self.game.name), appendix])),
            Block::Heading(prose("Results")),
            Block::Bullets(self.results()),
        ];
        blocks.extend(self.unsettled());
        blocks.extend(self.how_to_check());
        blocks.extend(self.lean());
        Document {
            title: self.title(),
            blocks,
        }
    }

    fn results(&self) -> Vec<Line> {
        let mut results = Vec::new();
        for claim in self.claims() {
            for each in claim.certificates {
                let title = explain::title(&each.verified);
                let mut line = filled("@, in @.", [title, code(&each.file.name)]);
                if let Some(caption) = claim.caption {
                    line.extend(text(&format!(" {caption}")));
                }
                results.push(line);
            }
        }
        results
    }

    fn how_to_check(&self) -> Vec<Block> {
        vec![
            Block::Heading(prose("How to check them")),
            paragraph(&format!(
                "In this folder, with nothing installed but Python {PYTHON} or later:"
            )),
            Block::Verbatim(vec!["python3 verify.py".into()]),
            paragraph(&format!(
                "This checks the certificates and the checksums in `{CHECKSUMS}`, and prints the statement that each \
                 certificate settles. Compare those statements with the paper: that is the one step that no program \
                 can take. The checker `mexcheck`, which comes with mexcert and shares no code with `verify.py`, reads \
                 the same files:"
            )),
            Block::Verbatim(vec!["mexcheck ./*.cert.json".into()]),
            paragraph(&self.format_versions()),
            paragraph(
                "If `verify.py` stops at its `work-limit`, that says nothing about the claim. `--work` raises the \
                 limit, and `mexcheck` is much faster.",
            ),
        ]
    }

    fn lean(&self) -> Vec<Block> {
        if self.in_lean.is_empty() {
            return Vec::new();
        }
        vec![
            Block::Heading(prose("Theorems in Lean")),
            paragraph(&format!(
                "The folder `{LEAN_FOLDER}/Claims` states the results of these certificates as theorems of Lean 4."
            )),
            Block::Bullets(self.in_lean.iter().map(|name| code(name)).collect()),
            paragraph("This checks their proofs, and prints the axioms that each rests on:"),
            Block::Verbatim(vec![format!("cd {LEAN_FOLDER} && lake build")]),
        ]
    }

    /// Each certificate has the lowest version that can hold it, so one bundle may have several.
    fn format_versions(&self) -> String {
        let mut versions = BTreeSet::new();
        for each in &self.certificates {
            versions.insert(each.verified.certificate().version);
        }
        let numbers: Vec<String> = versions.iter().map(u64::to_string).collect();
        let latest = versions.last().unwrap_or(&1);
        let noun = if numbers.len() == 1 {
            "version"
        } else {
            "versions"
        };
        format!(
            "The certificates are in {noun} {} of the format, so they need a `mexcheck` that reads version {latest}.",
            numbers.join(" and ")
        )
    }
}
