//! Finds a region that moves keep and a measure that they lower, so that P and `grundy` may be unfolded there.

use crate::error::Obstacle;
use crate::list::List;
use crate::trial::is_falsified;
use mexcert_induction::Tried;
use mexcert_notation::{print_condition, print_term};
use mexcert_problem::formulas::conjuncts;
use mexcert_problem::{FirstReason, Fuel, Stop, measures};
use mexcheck::evidence::lemmas::{EndsText, Lemma};
use mexcheck_language::fold::{and, folded};
use mexcheck_language::tree::{Condition, Term};

/// Adds the lemma `ends`, unless the list has it. Returns its measure.
pub fn establish(list: &mut List, fuel: &mut Fuel) -> Result<Vec<Term>, Stop> {
    let problem = list.problem();
    let scope = &problem.statement.scope;
    let mut reason = FirstReason::default();
    for region in regions(list)? {
        for measure in measures(problem) {
            // Unfolded, the user's `sum(x)` would keep its test of each index, and no lemma about sums would match it.
            let measure: Vec<Term> = measure.iter().map(folded).collect();
            let text = EndsText {
                name: "play".into(),
                region: (region.as_truth() != Some(true)).then(|| print_condition(&region, scope)),
                measure: measure.iter().map(|term| print_term(term, scope)).collect(),
            };
            let is_this = |lemma: &Lemma| matches!(lemma, Lemma::Ends(other) if other.measure == text.measure);
            if list.lemmas().any(is_this) {
                return Ok(measure);
            }
            let proposed = list.propose(Lemma::Ends(text))?;
            if is_falsified(list, &proposed.assumed.owed, fuel)? {
                continue;
            }
            if reason
                .note(list.add_by_derivation(proposed, &Tried::Measure, fuel))?
                .is_some()
            {
                list.prover.define_positions();
                return Ok(measure);
            }
            // A measure that small positions bear out is right, and the next would be no easier.
            break;
        }
    }
    Err(reason.or(Obstacle::PlayMayNotEnd))
}

/// The user's, or else all positions, then those that the claim covers, then each part of its `where`.
fn regions(list: &List) -> Result<Vec<Condition>, Stop> {
    let problem = list.problem();
    if let Some(region) = problem.given()?.region {
        return Ok(vec![region]);
    }
    let parts = conjuncts(&folded(&problem.statement.claim.domain));
    let mut regions = vec![Condition::truth(true), and(parts.clone())];
    regions.extend(parts);
    regions.dedup();
    Ok(regions)
}
