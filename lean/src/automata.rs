//! Proofs by automata, for `Mexcert/Automata.lean`.
//!
//! The library's checker has simpler rules than `mexcheck`: an automaton for each part of a formula, from the comparisons up. So
//! the obligations are decided again here, in the certificate's numeration, and its own automata are not used.

mod automaton;
mod decide;
mod places;
mod primitive;
mod rewrite;
mod write;

pub use automaton::Numeration;

use crate::data::Layout;
use crate::error::{Form, Result};
use crate::setting::Setting;
use crate::syntax::Formula;
use crate::valid::{Valid, define_statement};
use decide::Decider;
use mexcheck::proof::automata::{AutomataProof, numeration};

pub fn numeration_of(proof: &AutomataProof) -> Result<Numeration> {
    if !proof.given.is_empty() {
        return Err(Form::Given.into());
    }
    match proof.numeration {
        numeration::Numeration::Base(radix) => Ok(Numeration::Base(radix as usize)),
        numeration::Numeration::Fibonacci => Ok(Numeration::Fibonacci),
        _ => Err(Form::Numeration.into()),
    }
}

/// Shows each formula at all natural values of the variables in its layout.
pub fn prove(
    setting: &mut Setting,
    numeration: Numeration,
    goals: &[(Formula, Layout)],
) -> Result<Vec<Valid>> {
    let mut decider = Decider::new(numeration);
    let mut numbers = Vec::new();
    for (formula, layout) in goals {
        numbers.push(decider.prove(&places::formula_in(formula, layout))?);
    }
    let steps = decider.into_steps();
    let name = setting.script.define("proof", "Automata.Proof", |data| {
        write::proof(data, numeration, &steps)
    });
    let work: Vec<u64> = steps.iter().map(write::work).collect();
    let checked = setting.script.check_tree(
        &format!("{name}.steps"),
        &format!("{name}.checkStep"),
        &work,
    );

    let mut proved = Vec::new();
    for ((formula, layout), number) in goals.iter().zip(numbers) {
        let statement = define_statement(setting, formula, layout);
        let concludes = setting.script.check(
            &format!("({name}.hasDigits && {name}.concludes {number} {statement})"),
            0,
        );
        proved.push(Valid {
            statement: format!("Automata.Proof.onNaturals {statement}"),
            proof: format!("Automata.Proof.sound {checked} {concludes}"),
        });
    }
    Ok(proved)
}
