//! From bytes to a verdict.
//!
//! A claim is proved by a case for each parameter value, and refuted by one case. In a case the body either holds at
//! every position or fails at one; `fails` swaps the two.

use crate::certificate::{Case, Certificate, Evidence, Verdict};
use crate::prelude::*;
use crate::{Limits, cover, move_argument, table};
use std::fmt;

/// A certificate that has passed every check. It displays as the statement, the verdict and the rules used.
#[derive(Debug)]
pub struct Verified {
    certificate: Certificate,
    statement: Statement,
    used: BTreeSet<&'static str>,
}

/// Checks a certificate.
pub fn check(bytes: &[u8], limits: Limits) -> Result<Verified> {
    let certificate = Certificate::read(bytes)?;
    let statement = Statement::new(&certificate.statement)?;
    let budget = Budget::new(limits);
    example(&certificate, &statement, &budget)?;
    let given = cases(&certificate, &statement, &budget)?;
    let holds = (certificate.verdict == Verdict::Proved) != statement.claim.fails;
    // Each case reads its text in its own copy of the scope.
    let copy: u64 = certificate
        .statement
        .source
        .iter()
        .map(|line| line.len() as u64)
        .sum();
    let mut used = BTreeSet::new();
    for case in &certificate.cases {
        let params = case
            .params
            .as_deref()
            .map_or_else(|| Params::AllBut(given.clone()), |p| Params::Fixed(ints(p)));
        let mut context = Context::new(&statement, &budget, params);
        evidence(&mut context, case, holds)?;
        budget.spend(100 * (context.scope.expanded + copy))?;
        used.append(&mut context.used);
    }
    Ok(Verified {
        certificate,
        statement,
        used,
    })
}

/// Rule `example`: the claim covers some position.
fn example(certificate: &Certificate, statement: &Statement, budget: &Budget) -> Result<()> {
    let (params, position) = (
        ints(&certificate.example.params),
        ints(&certificate.example.position),
    );
    let mut machine = Machine::new(budget);
    admitted(&mut machine, statement, &params, "example")?;
    let covered = machine.satisfies(&statement.free, &position, &statement.covers)?;
    ensure!(
        covered,
        "example",
        "the claim does not cover {}",
        show(&position)
    );
    Ok(())
}

/// Sets the parameters to values that the claim ranges over.
fn admitted(
    machine: &mut Machine,
    statement: &Statement,
    values: &[Int],
    rule: &'static str,
) -> Result<()> {
    let admitted = machine.satisfies(&statement.game.params, values, &statement.admits)?;
    if admitted {
        Ok(())
    } else {
        reject!(
            rule,
            "the claim does not range over the parameter values {}",
            show(values)
        )
    }
}

/// Rule `cases`: they are within the claim, and they are enough. Returns the parameter values that they give.
fn cases(
    certificate: &Certificate,
    statement: &Statement,
    budget: &Budget,
) -> Result<Vec<Vec<Int>>> {
    let given: Vec<_> = certificate
        .cases
        .iter()
        .filter_map(|case| case.params.as_deref().map(ints))
        .collect();
    let general = certificate.cases.len() - given.len();
    let distinct: BTreeSet<&[Int]> = given.iter().map(Vec::as_slice).collect();
    ensure!(
        general <= 1 && distinct.len() == given.len(),
        "cases",
        "two cases are for the same parameter values"
    );
    let mut machine = Machine::new(budget);
    given
        .iter()
        .try_for_each(|values| admitted(&mut machine, statement, values, "cases"))?;
    if certificate.verdict == Verdict::Refuted {
        ensure!(
            given.len() == 1 && general == 0,
            "cases",
            "a refutation has one case, with given parameter values"
        );
    } else if general == 0 {
        cover::each(
            &mut machine,
            &statement.game.params,
            &statement.admits,
            &mut |_, values| {
                ensure!(
                    distinct.contains(values),
                    "cases",
                    "there is no case for the parameter values {}",
                    show(values)
                );
                Ok(())
            },
        )?;
    }
    Ok(given)
}

fn evidence(context: &mut Context, case: &Case, holds: bool) -> Result<()> {
    let is_move = matches!(case.evidence, Evidence::Move(_));
    ensure!(
        is_move || context.statement.claim.by_move.is_none(),
        "goal",
        "the claim asks for a move argument"
    );
    ensure!(
        !(is_move && holds),
        "goal",
        "a move argument cannot show that the body holds"
    );
    let goal = match &case.counterexample {
        Some(_) if holds || is_move => reject!("goal", "this case needs no counterexample"),
        None if !holds && !is_move => reject!("goal", "this case needs a counterexample"),
        Some(text) => Goal::FailsAt(context.scope.tuple(text, context.statement.free.len())?),
        None => Goal::Holds,
    };
    match &case.evidence {
        Evidence::Table(entries) => table::check(context, &goal, entries),
        Evidence::Move(argument) => move_argument::check(context, argument),
        #[cfg(feature = "invariant")]
        Evidence::Invariant(evidence) => crate::invariant::check(context, &goal, evidence),
        #[cfg(feature = "large-table")]
        Evidence::LargeTable(evidence) => crate::large_table::check(context, &goal, evidence),
        #[cfg(feature = "period")]
        Evidence::Period(evidence) => crate::period::check(context, &goal, evidence),
    }
}

impl Verified {
    pub fn verdict(&self) -> Verdict {
        self.certificate.verdict
    }

    /// The name of the claim.
    pub fn claim(&self) -> &str {
        &self.statement.claim.name
    }

    /// The rules and the claim, as they were checked.
    pub fn source(&self) -> &[String] {
        &self.certificate.statement.source
    }

    /// What the claim is narrowed to, such as `k = 5, coordinates up to 30`. `None` means the whole claim.
    pub fn narrowing(&self) -> Option<String> {
        let text = &self.certificate.statement;
        let set = text
            .set
            .iter()
            .map(|(name, value)| format!("{name} = {}", value.0));
        let parts: Vec<_> = set
            .chain(
                text.up_to
                    .map(|bound| format!("coordinates up to {}", bound.0)),
            )
            .collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// The names of the proof rules that the evidence used.
    pub fn rules(&self) -> Vec<&str> {
        self.used.iter().copied().collect()
    }

    #[doc(hidden)]
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    #[doc(hidden)]
    pub fn statement(&self) -> &Statement {
        &self.statement
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Verdict::Proved {
            "proved"
        } else {
            "refuted"
        })
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // With white space evened out, no part of the statement can be pushed off the screen.
        for line in self.source().iter().filter(|line| !line.trim().is_empty()) {
            writeln!(
                f,
                "  {}",
                line.split_whitespace().collect::<Vec<_>>().join(" ")
            )?;
        }
        let narrowing = self.narrowing().map_or(String::new(), |narrowing| {
            format!(", narrowed to {narrowing}")
        });
        write!(
            f,
            "{}: {}{narrowing}\nrules used: {}",
            self.claim(),
            self.verdict(),
            self.rules().join(", ")
        )
    }
}
