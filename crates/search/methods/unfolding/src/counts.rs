//! Puts a term about digits in place of a count of exponents, so that automata can take the claim.
//!
//! In `count 1 <= j <= h: n mod pow(3, j) = 0` the condition holds up to some exponent and at no later one. Small positions
//! tell which. Automata prove that, an induction on the upper end gives the count, and the claim with the term put in is a
//! lemma for any method.

use crate::error::Obstacle;
use crate::list::List;
use crate::other_methods::{self, limited};
use mexcert_induction::{Advice, Instance, StatedLemma, Wording, renumbered};
use mexcert_notation::print_condition;
use mexcert_problem::formulas::{conjuncts, terms};
use mexcert_problem::linear::simplify;
use mexcert_problem::scatter::{Scatter, small_tuple};
use mexcert_problem::{Fuel, Stop, evaluator, full_budget};
use mexcheck::context::Params;
use mexcheck::evidence::lemmas::{ClaimText, FactText, Lemma};
use mexcheck::obligation::ObligationKind;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::folded;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Function, Range, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;

/// A term has to fit the count at so many small tuples.
const TUPLES: usize = 300;

/// `count low <= var <= high: test`, in the coordinates.
struct Count {
    whole: Term,
    var: Var,
    low: Int,
    high: Term,
    test: Condition,
    /// The base whose powers or digits the test speaks of.
    base: Int,
}

/// Returns whether the claim now follows from the list.
pub fn establish(list: &mut List, fuel: &mut Fuel) -> Result<bool, Stop> {
    let statement = &list.stated.statement;
    let Params::Fixed(params) = list.prover.params() else {
        return Ok(false);
    };
    let at_values = |condition: &Condition| {
        folded(&condition.substitute(&statement.game.params, &Term::numbers(&params)))
    };
    let (body, covers) = (
        at_values(&statement.claim.body),
        at_values(&statement.covers),
    );
    let mut counts: Vec<Count> = terms([body.as_part()]).filter_map(Count::of).collect();
    counts.dedup_by(|a, b| a.whole == b.whole);

    let mut rewritten = body.clone();
    for count in &counts {
        let Some(value) = count.fit(statement, &covers, fuel)? else {
            return Ok(false);
        };
        count.prove(list, &covers, &value, fuel)?;
        rewritten = rewritten.rewrite_terms(|term| {
            if term == count.whole {
                value.clone()
            } else {
                term
            }
        });
    }
    if counts.is_empty() {
        return Ok(false);
    }
    let claim = ClaimText {
        name: list.free_name("in_digits"),
        body: print_condition(&rewritten, &statement.scope),
        domain: Some(print_condition(
            &at_values(&statement.claim.domain),
            &statement.scope,
        )),
    };
    let evidence = other_methods::at_values(list, &claim, None, &params, fuel)?;
    let instance = Instance::of_lemma(claim.name.clone(), Term::vars(&statement.game.coordinates));
    list.add_claim(claim, evidence)?;
    list.prover.advise(ObligationKind::Follows, None, instance);
    Ok(true)
}

/// Whether the claim has such a count.
pub fn applies(list: &List) -> bool {
    let statement = &list.stated.statement;
    let Params::Fixed(params) = list.prover.params() else {
        return false;
    };
    let body = folded(
        &statement
            .claim
            .body
            .substitute(&statement.game.params, &Term::numbers(&params)),
    );
    terms([body.as_part()]).any(|term| Count::of(term).is_some())
}

impl Count {
    fn of(term: &Term) -> Option<Count> {
        let TermKind::Sum(
            Range {
                var,
                values: Values::Between(low, high),
            },
            body,
        ) = term.kind()
        else {
            return None;
        };
        let TermKind::If(test, one, zero) = body.kind() else {
            return None;
        };
        let base_of = |term: &Term| match term.kind() {
            TermKind::Binary(Binary::Pow, base, _) => base.as_number(),
            TermKind::Call(Function::Builtin(Builtin::Digit), arguments) => {
                arguments[1].as_number()
            }
            _ => None,
        };
        let count = Count {
            whole: term.clone(),
            var: *var,
            low: low.as_number().filter(|low| *low >= 0)?,
            high: high.clone(),
            test: test.clone(),
            base: terms([test.as_part()]).find_map(base_of)?,
        };
        ((one.as_number(), zero.as_number()) == (Some(1), Some(0)) && !test.consults())
            .then_some(count)
    }

    /// A valuation or a length in bits, give or take one, that equals the count at the small positions of the claim.
    fn fit(
        &self,
        statement: &Statement,
        covers: &Condition,
        fuel: &mut Fuel,
    ) -> Result<Option<Term>, Stop> {
        let mut candidates = Vec::new();
        let mut numbers: Vec<Term> = terms([self.test.as_part()]).cloned().collect();
        numbers.retain(|term| term.mentions(&statement.free) && !term.mentions(&[self.var]));
        for number in numbers
            .iter()
            .flat_map(|number| [number.clone(), number.clone() + Term::number(1)])
        {
            let arguments = vec![number.clone(), Term::number(self.base)];
            let valuation = Term::new(TermKind::Call(
                Function::Builtin(Builtin::Valuation),
                arguments,
            ));
            for exponent in [valuation, Term::unary(Unary::BitLength, number)] {
                candidates.extend(
                    [0, 1, -1].map(|shift| simplify(&(exponent.clone() + Term::number(shift)))),
                );
            }
        }

        let budget = full_budget();
        let mut evaluator = evaluator(&statement.game, &[], &budget);
        let mut scatter = Scatter::new();
        for number in 0..TUPLES {
            let tuple = small_tuple(statement.free.len(), number, &mut scatter);
            if evaluator
                .satisfies(&statement.free, &tuple, covers)
                .unwrap_or(false)
            {
                candidates
                    .retain(|value| evaluator.holds(&value.equals(&self.whole)).unwrap_or(false));
            }
        }
        fuel.burn(4 * budget.spent())?;
        Ok(candidates.into_iter().next())
    }

    fn prove(
        &self,
        list: &mut List,
        covers: &Condition,
        value: &Term,
        fuel: &mut Fuel,
    ) -> Result<(), Stop> {
        let coordinates = &list.stated.statement.free;
        let vars = list
            .prover
            .variables_like(&[&coordinates[..], &[self.var]].concat());
        let (own, end) = (
            &vars[..coordinates.len()],
            Term::var(vars[coordinates.len()]),
        );
        let new_number = |var: Var| {
            coordinates
                .iter()
                .position(|other| *other == var)
                .map_or(var, |place| own[place])
        };
        let covers = renumbered(covers, &new_number);
        let test = renumbered(&self.test, &new_number);
        let value = renumbered(value, &new_number);
        let (low, index) = (Term::number(self.low), Term::var(self.var));

        // The test holds at the first `value` indices, and at no other.
        let indices = Range {
            var: self.var,
            values: Values::From(low.clone()),
        };
        let is_early = simplify(&(index - low.clone() + Term::number(1))).at_most(&value);
        let scope = list.prover.scope();
        let fact = FactText {
            name: list.free_name("first_exponents"),
            all: own.iter().map(|var| scope.name(*var).into()).collect(),
            statement: print_condition(
                &covers
                    .clone()
                    .implies(Condition::all(&[indices], test.clone().iff(is_early))),
                scope,
            ),
        };
        let hypothesis = Instance::of_lemma(fact.name.clone(), Term::vars(own));
        if limited(
            fuel,
            || Obstacle::NoTermForCount,
            |fuel| list.add_by_automata(Lemma::Fact(fact), fuel),
        )?
        .is_some()
        {
            return Err(Obstacle::NoTermForCount.into());
        }

        // So the count over the first `end` indices is the lesser of the two.
        let first_indices = Range {
            var: self.var,
            values: Values::Between(low.clone(), low.clone() + end.clone() - Term::number(1)),
        };
        let partial = Term::new(TermKind::Sum(
            first_indices,
            Term::if_else(test, Term::number(1), Term::number(0)),
        ));
        let name = list.free_name("partial_count");
        let lemma = StatedLemma {
            name: name.clone(),
            premises: conjuncts(&covers),
            witnesses: Vec::new(),
            conclusions: vec![partial.equals(&Term::binary(Binary::Min, end.clone(), value))],
            advice: Advice {
                induction: end.as_var().into_iter().collect(),
                instances: vec![hypothesis],
                ..Advice::default()
            },
            induction: vec![end],
            vars,
            other_method: None,
            wording: Wording::Printed { calls: Vec::new() },
        };
        list.prover.establish_claim(lemma, fuel)?;
        let mut arguments = Term::vars(coordinates);
        arguments.push(self.high.clone() - low + Term::number(1));
        list.prover.advise(
            ObligationKind::Follows,
            None,
            Instance::of_lemma(name, arguments),
        );
        Ok(())
    }
}
