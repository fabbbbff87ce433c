//! Argues about the claim itself: the definitions are unfolded a few times, with the claim as its own hypothesis.

use crate::error::Obstacle;
use crate::list::List;
use crate::{ends, followers, window};
use mexcert_induction::{Advice, GoalName, Instance, StatedLemma, Tried, Wording, renumbered};
use mexcert_problem::formulas::conjuncts;
use mexcert_problem::{FirstReason, Fuel, Stop};
use mexcheck::context::Goal;
use mexcheck::evidence::Evidence;
use mexcheck::obligation::ObligationKind;
use mexcheck_language::fold::{folded, not};
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use mexcheck_language::walk::Walk;

pub fn argue(list: &mut List, goal: &Goal, fuel: &mut Fuel) -> Result<Evidence, Stop> {
    let statement = &list.problem().statement;
    let mut measure = Vec::new();
    if statement.claim.body.consults() {
        measure = ends::establish(list, fuel)?;
    }
    list.prove_users_lemmas(fuel)?;
    let opened = Opened::new(list);
    if opened.vars.is_empty() || matches!(goal, Goal::FailsAt(_)) {
        return list.conclude(goal, &Tried::Definitions, fuel);
    }

    // The user's lemmas are meant to give the claim, and the reason that they do not is the one to report.
    let mut reason = FirstReason::default();
    let has_hints = list.prover.users_lemmas().next().is_some();
    if has_hints
        && let Some(evidence) = reason.note(list.conclude(goal, &Tried::Definitions, fuel))?
    {
        return Ok(evidence);
    }
    // Where the claim cannot be a lemma, it may still follow with no induction.
    if !has_hints
        && !list.prover.lemmas_have_facts()
        && let Some(evidence) = try_to_conclude(list, goal, fuel)?
    {
        return Ok(evidence);
    }
    if FirstReason::default().note(followers::establish(list, fuel))? == Some(true)
        && let Some(evidence) = try_to_conclude(list, goal, fuel)?
    {
        return Ok(evidence);
    }
    let window = window::establish(list, fuel);
    list.prover.in_hand(GoalName::FirstHeaps, window, fuel)?;
    for induction in opened.inductions(&measure, &statement.free) {
        if reason
            .note(opened.establish(list, induction, fuel))?
            .is_some()
        {
            return list.conclude(goal, &Tried::Definitions, fuel);
        }
    }
    Err(reason.or(Obstacle::Fails))
}

/// For an attempt that the user has not asked for, and whose failure would tell them nothing.
fn try_to_conclude(
    list: &mut List,
    goal: &Goal,
    fuel: &mut Fuel,
) -> Result<Option<Evidence>, Stop> {
    FirstReason::default().note(list.conclude(goal, &Tried::Definitions, fuel))
}

/// The claim with each `all` at the front of its body taken off, so that an induction may be on those variables too.
struct Opened {
    vars: Vec<Var>,
    premises: Vec<Condition>,
    conclusion: Condition,
}

impl Opened {
    fn new(list: &List) -> Opened {
        let statement = &list.problem().statement;
        let mut opened = Opened {
            vars: statement.free.clone(),
            premises: conjuncts(&folded(&statement.covers)),
            conclusion: folded(&statement.claim.body),
        };
        if let ConditionKind::Not(denied) = opened.conclusion.clone().kind() {
            let mut denied = denied;
            while let ConditionKind::Exists(range, body) = denied.kind() {
                opened.vars.push(range.var);
                opened.premises.push(range.contains(&Term::var(range.var)));
                denied = body;
            }
            opened.conclusion = match denied.kind() {
                ConditionKind::Not(asserted) => asserted.clone(),
                _ => not(denied.clone()),
            };
        }
        opened
    }

    /// The terms to make an induction on, likeliest first.
    fn inductions(&self, game_measure: &[Term], coordinates: &[Var]) -> Vec<Term> {
        let sum = |terms: Vec<Term>| terms.into_iter().reduce(|sum, term| sum + term);
        let of_position = match game_measure {
            _ if coordinates.is_empty() => None,
            [only] => Some(only.clone()),
            _ => sum(Term::vars(coordinates)),
        };
        let of_quantifiers = sum(Term::vars(&self.vars[coordinates.len()..]));
        of_position.into_iter().chain(of_quantifiers).collect()
    }

    /// Proves the claim as a lemma, and tells the goal to use it.
    fn establish(&self, list: &mut List, induction: Term, fuel: &mut Fuel) -> Result<(), Stop> {
        let name = list.free_name("claim");
        let vars = list.prover.variables_like(&self.vars);
        let place = |var: Var| self.vars.iter().position(|own| *own == var);
        let new_number = |var: Var| place(var).map_or(var, |place| vars[place]);
        let induction = renumbered(&induction, &new_number);
        let mut in_measure = vars.clone();
        in_measure.retain(|var| induction.mentions(&[*var]));
        // The choices are in terms of a current position.
        let mut choices = list.prover.winning_choices();
        choices.retain(|_| !list.problem().statement.free.is_empty());
        let lemma = StatedLemma {
            name: name.clone(),
            premises: self
                .premises
                .iter()
                .map(|premise| renumbered(premise, &new_number))
                .collect(),
            witnesses: Vec::new(),
            conclusions: vec![renumbered(&self.conclusion, &new_number)],
            induction: vec![induction],
            advice: Advice {
                induction: in_measure,
                tries: choices
                    .iter()
                    .map(|term| renumbered(term, &new_number))
                    .collect(),
                ..Advice::default()
            },
            vars,
            other_method: None,
            wording: Wording::Printed { calls: Vec::new() },
        };
        list.prover.establish_claim(lemma, fuel)?;
        let instance = Instance::of_lemma(name, Term::vars(&self.vars));
        list.prover.advise(ObligationKind::Follows, None, instance);
        Ok(())
    }
}
