//! Turns a conjecture into a claim that can be pasted into the game file, and asks the search for its proof.

use crate::claim::{Claim, Samples, Standing};
use crate::conjecture::{Conjecture, ForClause};
use mexcert_guessing::Table;
use mexcert_notation::{GameFile, print_in_claim};
use mexcert_problem::{Deadline, Narrowing, Problem, Question};
use mexcert_schedule::{Failure, Method, Options, Outcome, settle};
use mexcheck::Verdict;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Condition;
use std::time::Duration;

/// Guessing may go on so long after the deadline, so that a proof that runs out of time still leaves its conjecture.
const GRACE: Duration = Duration::from_secs(1);

/// How hard the search tries for a proof. Its first rounds can be long ones, so there is a limit on time as well.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub rounds: u32,
    pub time: Duration,
}

/// A conjecture as a line of the game file, not yet put to the test.
pub(crate) struct Proposal {
    text: String,
    pub question: Question,
}

#[derive(Clone, Copy)]
pub(crate) struct Proposer<'a> {
    pub file: &'a GameFile,
    /// Its statement names the variables.
    pub problem: &'a Problem,
    pub options: &'a Options<'a>,
}

/// The deadline for guessing, as opposed to proving.
pub(crate) fn with_grace(deadline: &Deadline) -> Deadline {
    Deadline::after(deadline.host(), deadline.left().saturating_add(GRACE))
}

/// The conjecture as a claim for the values that the rules set, if the checker accepts a proof of it.
pub fn prove_conjecture(
    file: &GameFile,
    rules: &Problem,
    name: &str,
    conjecture: &Conjecture,
    options: &Options,
) -> Option<Claim> {
    let proposer = Proposer {
        file,
        problem: rules,
        options,
    };
    let effort = Effort {
        rounds: options.rounds,
        time: Duration::MAX,
    };
    let proposal = proposer.propose(name, &ForClause::fixed(rules), conjecture)?;
    let claim = proposer
        .submit(proposal, proposer.seen(&[]), effort)
        .ok()??;
    matches!(claim.standing, Standing::Proved(_)).then_some(claim)
}

impl Proposer<'_> {
    /// Its name is one that the file does not use. It is read back from the file with the line added, so there is none
    /// if it could not be pasted.
    pub fn propose(
        &self,
        name: &str,
        for_clause: &ForClause,
        conjecture: &Conjecture,
    ) -> Option<Proposal> {
        let name = self.unused_name(&format!("{name}{}", for_clause.suffix));
        let params = self.clause("for", &for_clause.condition);
        let body = print_in_claim(&conjecture.body, &self.problem.statement);
        let domain = self.clause("where", &conjecture.domain);
        let text = format!("claim {name}{params}: {body}{domain}");

        let pasted = GameFile::parse(&format!("{}\n{text}\n", self.file.text())).ok()?;
        let question = Question::new(&pasted, &name, &Narrowing::default()).ok()?;
        Some(Proposal {
            text,
            question: self.provable_form(question)?,
        })
    }

    /// A proof for all values of one parameter needs the lengths to be set, even if the `for` allows only one.
    fn provable_form(&self, question: Question) -> Option<Question> {
        let is_for_every_length = !self.problem.statement.game.coded_lists().is_empty();
        if !question.has_open_lengths() || self.sets_every_param() || is_for_every_length {
            return Some(question);
        }
        let parameters = &question.parameters;
        let mut lengths = self.problem.text.narrowing().set;
        lengths.retain(|(name, _)| {
            let mut places = parameters.open_lengths.iter();
            places.any(|place| parameters.names[*place] == *name)
        });
        question.with_set(&lengths).ok()
    }

    fn sets_every_param(&self) -> bool {
        self.problem.text.set.len() == self.problem.statement.game.params.len()
    }

    fn unused_name(&self, stem: &str) -> String {
        let mut name = stem.to_string();
        let mut number = 1;
        while self.file.claims().any(|taken| taken == name) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }

    /// A condition that always holds needs none.
    fn clause(&self, keyword: &str, condition: &Condition) -> String {
        if condition.as_truth() == Some(true) {
            return String::new();
        }
        let text = print_in_claim(condition, &self.problem.statement);
        format!(" {keyword} {text}")
    }

    /// The parameter values of these tables, if the game has parameters.
    pub fn samples(&self, tables: &[&Table]) -> Option<Samples> {
        let names = self.problem.statement.parameters().names;
        let values = tables.iter().map(|table| table.instance.params.clone());
        (!names.is_empty()).then(|| Samples {
            names,
            values: values.collect(),
        })
    }

    /// The standing of what fits these tables and has no proof.
    pub fn seen(&self, tables: &[&Table]) -> Standing {
        Standing::Seen {
            up_to: common_bound(tables),
            params: self.samples(tables).filter(|_| !self.sets_every_param()),
        }
    }

    /// Asks the search for a proof. Without one the claim is only `seen`, and there is none if the search refutes it.
    pub fn submit(
        &self,
        Proposal { text, question }: Proposal,
        seen: Standing,
        effort: Effort,
    ) -> Result<Option<Claim>, Failure> {
        // A proof that cannot be found must leave time for what comes after it.
        let time = effort.time.min(self.options.deadline.left() / 2);
        let standing = if time.is_zero() {
            seen
        } else {
            match self.settle(&question, effort.rounds, time) {
                Ok(Outcome::Settled(settled)) if settled.verified.verdict() == Verdict::Proved => {
                    Standing::Proved(settled)
                }
                Ok(Outcome::Unknown(_)) => seen,
                Ok(Outcome::Settled(_)) | Err(Failure::Game(_) | Failure::CoversNothing) => {
                    return Ok(None);
                }
                Err(internal) => return Err(internal),
            }
        };
        Ok(Some(Claim {
            name: question.claim.clone(),
            text,
            question,
            standing,
        }))
    }

    fn settle(&self, question: &Question, rounds: u32, time: Duration) -> Result<Outcome, Failure> {
        // The tables have been looked at already, and another would only use up the rounds. With no coordinate there
        // is one position, and a table is the one way to settle it.
        let mut methods = self.options.methods.to_vec();
        if !self.problem.statement.game.coordinates.is_empty() {
            methods.retain(|method| *method != Method::Table);
        }
        let options = Options {
            methods: &methods,
            rounds,
            deadline: self.options.deadline.within(time),
            ..self.options.clone()
        };
        settle(question, &options)
    }
}

/// Each of the tables has all positions with no larger coordinate.
pub(crate) fn common_bound(tables: &[&Table]) -> Int {
    let bounds = tables.iter().map(|table| table.limit() - 1);
    bounds.min().unwrap_or(0)
}
