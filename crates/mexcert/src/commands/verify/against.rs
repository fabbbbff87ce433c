//! Finds the certificate that proves an instance of a claim or, if there is none, the one that comes nearest.

use super::by_values::ByValues;
use super::checked::{Bearing, Checked, Valid};
use super::shortfall::Shortfall;
use crate::commands::game::Game;
use mexcert_problem::Question;
use mexcheck_language::statement::Narrowing;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

/// The checked files, arranged so that a question about one instance does not go through all of a sweep.
pub struct Evidence<'a> {
    game: &'a Game,
    valid: Vec<&'a Valid>,
    /// Indices into `valid`, by the name of the wanted claim.
    by_claim: HashMap<(&'a str, Bearing), ByValues<'a>>,
    /// By the name of the file. Of several with one name, the first is kept.
    rejected: HashMap<&'a OsStr, (&'a Path, &'a mexcheck::Error)>,
}

pub enum Support<'a> {
    /// By the certificate at this path.
    Proved(&'a Path),
    Unproved(Shortfall<'a>),
}

impl<'a> Evidence<'a> {
    /// The files have been compared with claims of this game.
    pub fn new(game: &'a Game, files: &'a [Checked]) -> Evidence<'a> {
        let mut evidence = Evidence {
            game,
            valid: Vec::new(),
            by_claim: HashMap::new(),
            rejected: HashMap::new(),
        };
        for file in files {
            match file {
                Checked::Valid(valid) => evidence.add(valid),
                Checked::Rejected { path, cause } => {
                    let name = path.file_name().unwrap_or_default();
                    evidence.rejected.entry(name).or_insert((path, cause));
                }
                Checked::Unreadable(_) => {}
            }
        }
        evidence
    }

    fn add(&mut self, valid: &'a Valid) {
        for (claim, bearing) in &valid.bearings {
            let known = self.by_claim.entry((claim, *bearing)).or_default();
            known.insert(&valid.narrowing, self.valid.len());
        }
        self.valid.push(valid);
    }

    pub fn support(&self, wanted: &Question) -> Support<'a> {
        let narrowing = wanted.text.narrowing();
        for valid in self.including(wanted, Bearing::Proves) {
            if reaches(&valid.narrowing, &narrowing) {
                return Support::Proved(&valid.path);
            }
        }
        let name = self.game.certificate_name(wanted);
        Support::Unproved(match self.rejected.get(name.as_os_str()) {
            Some(&(path, cause)) => Shortfall::Rejected { path, cause },
            None => self.nearest(wanted),
        })
    }

    fn nearest(&self, wanted: &Question) -> Shortfall<'a> {
        // A refutation at the wanted values settles the matter. One at other values says less than a narrower proof.
        if let Some(valid) = self.including(wanted, Bearing::Refutes).first() {
            return Shortfall::of(valid, Bearing::Refutes, wanted);
        }
        let mut bearings = [
            Bearing::Proves,
            Bearing::Refutes,
            Bearing::OtherClaim,
            Bearing::OtherRules,
        ];
        // With no value set, every value is a wanted one.
        if wanted.text.set.is_empty() {
            bearings.swap(0, 1);
        }
        let narrowing = wanted.text.narrowing();
        for bearing in bearings {
            if let Some(known) = self.by_claim.get(&(wanted.claim.as_str(), bearing))
                && let Some(index) = known.closest(&narrowing)
            {
                return Shortfall::of(self.valid[index], bearing, wanted);
            }
        }
        Shortfall::NoCertificate
    }

    /// The certificates whose parameter values include the wanted ones, in order.
    fn including(&self, wanted: &Question, bearing: Bearing) -> Vec<&'a Valid> {
        let Some(known) = self.by_claim.get(&(wanted.claim.as_str(), bearing)) else {
            return Vec::new();
        };
        let indices = known.including(&wanted.text.narrowing());
        indices.into_iter().map(|index| self.valid[index]).collect()
    }
}

/// Whether the bound on the coordinates, if any, is at least the wanted one.
fn reaches(own: &Narrowing, wanted: &Narrowing) -> bool {
    match (own.up_to, wanted.up_to) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(own), Some(wanted)) => wanted <= own,
    }
}
