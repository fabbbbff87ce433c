//! Which statements a command is about: some claims of the file, each at some parameter values.

use super::error::{RequestError, Result};
use super::game::Game;
use super::sweep::{NamedValues, combinations};
use mexcert_problem::{Deadline, Host, Narrowing, Question};
use mexcert_schedule::{Coverage, Values, Warning, coverage, show_instances};
use mexcheck_language::arithmetic::Int;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// With none, every claim is meant.
    pub claims: Vec<String>,
    pub set: Vec<NamedValues>,
    pub up_to: Option<Int>,
}

/// One claim at one combination of the given values. It holds no expanded statement, since a sweep has many.
pub struct Instance {
    pub question: Question,
    /// Whether no earlier instance is of the same claim.
    pub(super) is_first: bool,
    /// Kept for the search, if it was worked out to see whether to skip the instance.
    pub(super) coverage: Option<Coverage>,
    /// How long that took.
    pub(super) spent: Duration,
    /// About the instances of the same claim that were skipped.
    pub(super) skipped: Option<Arc<Warning>>,
}

/// Instances of one claim that it says nothing about.
pub enum Skipped<'a> {
    /// The claim does not range over these values.
    Outside(&'a [Values]),
    /// It covers no position at them.
    Empty(&'a [Values]),
    /// The same for a `fails` claim, which is then false at those values.
    Suspect(&'a Warning),
}

/// The instances of one claim, sorted by what is to be done with them.
#[derive(Default)]
struct Sorted {
    kept: Vec<Instance>,
    outside: Vec<Values>,
    empty: Vec<Values>,
}

impl Selection {
    /// The instances to work on, claim by claim. `on_skipped` is told of the others, with the name of their claim.
    ///
    /// The look at each instance takes at most the timeout. One that takes longer is kept.
    pub fn instances(
        &self,
        game: &Game,
        host: &Host,
        timeout: Duration,
        on_skipped: &mut dyn FnMut(&str, Skipped),
    ) -> Result<Vec<Instance>> {
        let mut instances = Vec::new();
        for claim in self.chosen_claims(game)? {
            let whole = game.question(Some(claim), &Narrowing::default())?;
            let mut sorted = self.sort(game, &whole, host, timeout)?;
            if !sorted.outside.is_empty() {
                on_skipped(claim, Skipped::Outside(&sorted.outside));
            }
            if whole.fails && !sorted.empty.is_empty() {
                let warning = Arc::new(Warning::SkippedWhereEmpty(sorted.empty));
                on_skipped(claim, Skipped::Suspect(&warning));
                for instance in &mut sorted.kept {
                    instance.skipped = Some(Arc::clone(&warning));
                }
            } else if !sorted.empty.is_empty() {
                on_skipped(claim, Skipped::Empty(&sorted.empty));
            }
            instances.append(&mut sorted.kept);
        }
        if instances.is_empty() {
            return Err(RequestError::AllSkipped.into());
        }
        Ok(instances)
    }

    /// In the order of the file.
    fn chosen_claims<'a>(&self, game: &'a Game) -> Result<Vec<&'a str>> {
        let mut claims: Vec<&str> = game.file.claims().collect();
        if claims.is_empty() {
            return Err(RequestError::NoClaims(game.path.clone()).into());
        }
        for name in &self.claims {
            if !claims.contains(&name.as_str()) {
                return Err(RequestError::UnknownClaim {
                    path: game.path.clone(),
                    name: name.clone(),
                    known: game.file.claims().map(String::from).collect(),
                }
                .into());
            }
        }
        if !self.claims.is_empty() {
            claims.retain(|claim| self.claims.iter().any(|chosen| chosen == claim));
        }
        Ok(claims)
    }

    fn sort(
        &self,
        game: &Game,
        whole: &Question,
        host: &Host,
        timeout: Duration,
    ) -> Result<Sorted> {
        let mut sorted = Sorted::default();
        for set in combinations(game, &whole.parameters.names, &self.set)? {
            let narrowing = Narrowing {
                set,
                up_to: self.up_to,
            };
            let question = whole
                .with_narrowing(&narrowing)
                .map_err(|error| game.error(Some(&whole.claim), &error.into()))?;
            let start = host.clock.now();
            // An error is left for the search to meet again, so that it ends only this instance.
            let coverage = if narrowing.set.is_empty() {
                None
            } else {
                coverage(&question, &Deadline::after(host, timeout)).ok()
            };
            match coverage {
                Some(Coverage::NoParams) => sorted.outside.push(narrowing.set),
                Some(Coverage::NoPosition) => sorted.empty.push(narrowing.set),
                _ => sorted.kept.push(Instance {
                    question,
                    is_first: sorted.kept.is_empty(),
                    coverage,
                    spent: host.clock.now().saturating_sub(start),
                    skipped: None,
                }),
            }
        }
        Ok(sorted)
    }
}

impl Skipped<'_> {
    /// The note or the warning that tells of them.
    pub fn line(&self, claim: &str) -> String {
        let (instances, why) = match self {
            Skipped::Outside(instances) => (instances, "outside the claim"),
            Skipped::Empty(instances) => (instances, "the claim covers no position there"),
            Skipped::Suspect(warning) => return warning_line(claim, warning),
        };
        let instances = show_instances(instances);
        format!("note: {claim}: skipping {instances}: {why}")
    }
}

pub fn warning_line(claim: &str, warning: &Warning) -> String {
    if warning.is_about_rules() {
        format!("warning: {warning}")
    } else {
        format!("warning: {claim}: {warning}")
    }
}

/// What follows a claim's name or verdict if it is narrowed, such as ` [only k = 5, coordinates up to 30]`.
pub fn only(narrowing: &Narrowing) -> String {
    match narrowing.words() {
        Some(words) => format!(" [only {words}]"),
        None => String::new(),
    }
}

/// The name of the claim, with its narrowing.
pub fn title(question: &Question) -> String {
    format!("{}{}", question.claim, only(&question.text.narrowing()))
}
