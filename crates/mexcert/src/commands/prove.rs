//! `prove`: settles an instance, saves its certificate, and says what there is to know about it.

use super::attempt::Attempt;
use super::error::{Error, RequestError, Result};
use super::files::Files;
use mexcert_discover::{Claim, repair};
use mexcert_guessing::{ValueAutomaton, walnut};
use mexcert_notation::{GameFile, decode, show_values};
use mexcert_problem::Question;
use mexcert_schedule::{
    Counterexample, Method, Options, Outcome, Overview, Settled, Unknown, Warning, warnings_in_text,
};
use mexcheck::{Limits, Verdict};
use mexcheck_language::syntax::{self, Declared};
use mexcheck_language::tuple::show;
use std::path::{Path, PathBuf};

const MAX_AUTOMATON_BYTES: u64 = 1 << 24;

pub struct Prover<'a> {
    pub files: &'a dyn Files,
    /// Where the certificates go.
    pub folder: &'a Path,
    /// Only these kinds of evidence. With none, any kind will do, and so will a certificate from an earlier run.
    pub methods: &'a [Method],
    /// One that may give P or the Grundy value.
    pub automaton: Option<&'a ValueAutomaton>,
    /// Whether to work out the [`Advice`], which takes time.
    pub gives_advice: bool,
}

/// An answer, with the warnings that go with it.
pub struct Report {
    pub answer: Answer,
    pub warnings: Vec<String>,
}

pub enum Answer {
    Settled(Box<Summary>),
    Unknown(Unknown),
}

/// What there is to say about a settled instance, without the bulk of its certificate.
pub struct Summary {
    pub verdict: Verdict,
    pub path: PathBuf,
    /// An earlier run wrote the certificate.
    pub kept: bool,
    pub counterexample: Option<Counterexample>,
    pub advice: Option<Advice>,
}

/// What helps a person to see that the claim means what they intended, and to go on after a refutation.
pub struct Advice {
    pub overview: Overview,
    /// The line of the `fails` claim that records the refutation.
    pub record: Option<String>,
    /// A repair of the refuted claim.
    pub nearby: Option<Claim>,
}

/// Reads an automaton in the format of the theorem prover Walnut.
pub fn read_automaton(files: &dyn Files, path: &Path) -> Result<ValueAutomaton> {
    let bytes = files.read(path, MAX_AUTOMATON_BYTES)?;
    let path = path.into();
    if bytes.len() as u64 > MAX_AUTOMATON_BYTES {
        let most = MAX_AUTOMATON_BYTES;
        return Err(RequestError::LargeAutomatonFile { path, most }.into());
    }
    walnut::read(&decode(&bytes)).map_err(|cause| Error::Automaton { path, cause })
}

impl Prover<'_> {
    pub fn prove(&self, attempt: &mut Attempt) -> Result<Report> {
        let answer = self.answer(attempt)?;
        let mut warnings = warnings_in_text(&attempt.game.file, &attempt.question().claim);
        warnings.extend(attempt.all_warnings().map(Warning::to_string));
        Ok(Report { answer, warnings })
    }

    fn answer(&self, attempt: &mut Attempt) -> Result<Answer> {
        let is_chosen = |method: &Method| self.methods.is_empty() || self.methods.contains(method);
        let methods: Vec<Method> = Method::ALL.into_iter().filter(is_chosen).collect();
        let options = Options {
            methods: &methods,
            automaton: self.automaton,
            ..attempt.options.clone()
        };
        let question = attempt.question();
        let path = self.folder.join(attempt.game.certificate_name(question));

        let earlier = self.earlier_result(&path, question, options.limits);
        let kept = earlier.is_some();
        let settled = match earlier {
            Some(settled) => {
                attempt.review(&settled);
                settled
            }
            None => match attempt.settle(&options)? {
                Outcome::Unknown(unknown) => return Ok(Answer::Unknown(unknown)),
                Outcome::Settled(settled) => {
                    self.files.save(&path, &settled.bytes)?;
                    *settled
                }
            },
        };
        let advice = self
            .gives_advice
            .then(|| advice(attempt, &settled, &options));
        Ok(Answer::Settled(Box::new(Summary {
            verdict: settled.verified.verdict(),
            path,
            kept,
            counterexample: settled.counterexample,
            advice,
        })))
    }

    /// The result that an earlier run of a sweep left, if it is valid and states just this.
    fn earlier_result(&self, path: &Path, question: &Question, limits: Limits) -> Option<Settled> {
        if !self.methods.is_empty() || question.text.set.is_empty() {
            return None;
        }
        let bytes = self.files.read(path, Limits::BYTES).ok()?;
        let settled = Settled::check(bytes, limits).ok()?;
        let stated = &settled.verified.certificate().statement;
        let states_this = stated.source == question.text.source
            && stated.narrowing() == question.text.narrowing()
            && settled.verified.stated().grammar() >= question.grammar;
        // A certificate does not record which of the positions that a claim names is the false one.
        let lacks_position = settled
            .counterexample
            .as_ref()
            .is_some_and(|found| found.positions.is_empty());
        (states_this && !lacks_position).then_some(settled)
    }
}

fn advice(attempt: &Attempt, settled: &Settled, options: &Options) -> Advice {
    let file = &attempt.game.file;
    let question = attempt.question();
    let mut record = None;
    let mut nearby = None;
    if let Some(counterexample) = &settled.counterexample
        && settled.verified.verdict() == Verdict::Refuted
    {
        record = fails_claim(file, question, counterexample);
        // In a sweep one repair for each claim is enough. It has only the time that the search has left.
        if attempt.instance.is_first && !options.deadline.has_passed() {
            nearby = repair(file, question, counterexample, options);
        }
    }
    Advice {
        overview: Overview::new(question, &settled.verified.certificate().example),
        record,
        nearby,
    }
}

/// The claim that the refuted one fails at the parameter values of the counterexample.
fn fails_claim(
    file: &GameFile,
    question: &Question,
    counterexample: &Counterexample,
) -> Option<String> {
    let mut name = format!("{}_fails", question.claim);
    while file.claims().any(|taken| taken == name) {
        name.push_str("_too");
    }
    let mut values = String::new();
    if !counterexample.params.is_empty() {
        let equations = show_values(counterexample.params.iter().cloned(), " and ");
        values = format!(" for {equations}");
    }
    Some(format!("claim {name}{values}: fails {}", body(question)?))
}

/// The text of the claim's body, with its `where`.
fn body(question: &Question) -> Option<String> {
    let written = syntax::file(&question.text.joined(), question.grammar).ok()?;
    for declaration in written.declarations {
        if let Declared::Claim(claim) = declaration.declared {
            let last = claim.domain.as_ref().unwrap_or(&claim.body);
            return Some(claim.body.span.to(&last.span).as_str().into());
        }
    }
    None
}

/// The counterexample in words, unless it has neither a position nor parameter values.
pub fn where_false(Counterexample { params, positions }: &Counterexample) -> Option<String> {
    let with = if params.is_empty() {
        String::new()
    } else {
        format!(" with {}", show_values(params.iter().cloned(), ", "))
    };
    match &positions[..] {
        [] => (!params.is_empty()).then(|| format!("false{with}")),
        [position] => Some(format!("counterexample: {}{with}", show(position))),
        [from, to, ..] => Some(format!(
            "false at one end of the move {} -> {}{with}",
            show(from),
            show(to)
        )),
    }
}
