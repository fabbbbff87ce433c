//! Lemmas guessed about an excess s, whose bound is `y <= A div K`.
//!
//! A move that lowers the coordinate that was solved for clips y, and lands on the formula just where `0 <= s < K`. The
//! guesses say that exactly one y is like that, and which values s skips. Small values rule out the false ones, and
//! only those that are derived are kept.

use super::excess::{Excess, excesses};
use super::prover::Prover;
use super::stated::{Call, StatedLemma, Wording};
use crate::derivation::{Advice, Failure, Unproved};
use crate::names::{bind_like, name_like};
use mexcert_notation::{print_term, print_tuple};
use mexcert_problem::{Fuel, Stop, full_budget};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::tree::{Condition, Term, Var};

/// Small divisors are often exceptions. Those below this one may be left out.
const MAX_LEAST_DIVISOR: Int = 8;

/// Guesses lemmas that go with the formula of an invariant, unless the user has stated some or some were found before.
pub fn propose(prover: &mut Prover, formula: &ValueFormula, fuel: &mut Fuel) -> Result<(), Stop> {
    if !prover.has_only_the_library() {
        return Ok(());
    }
    let equation = match formula {
        ValueFormula::P(is_p) => is_p.clone(),
        ValueFormula::Grundy(value) => value.equals(&Term::var(prover.scope.fresh("g"))),
    };
    let budget = full_budget();
    let normalizer = prover.setting.normalizer(&budget)?;
    // A formula that has no normal form will fail again in its obligations, where the reason is told.
    let found = excesses(normalizer, &prover.problem().statement.game, &equation);
    for excess in found.unwrap_or_default() {
        Proposer::new(prover, &excess, fuel).propose_all()?;
    }
    Ok(())
}

/// What a lemma says of the excess s at the height y. A second height is called v.
#[derive(Clone)]
enum Guess {
    /// `s mod 2` is this.
    Parity(Int),
    /// s never has this value.
    Skips { number: usize, value: Term },
    /// If `y < v` and s is at least this at v, then `s >= K` at y.
    Falls { lowest: Int },
    /// Some v has `0 <= s < K`.
    IsTight,
}

/// The values at which a guess is stated.
#[derive(Clone, Copy)]
struct Domain {
    least_divisor: Int,
    /// Whether the arguments keep to values that they have at positions.
    only_positions: bool,
}

const EVERYWHERE: Domain = Domain {
    least_divisor: 1,
    only_positions: false,
};

#[derive(PartialEq)]
enum Outcome {
    Derived,
    False,
    Open,
}

/// The new variables of one lemma.
struct Variables {
    height: Var,
    other_height: Var,
    others: Vec<Var>,
}

struct Proposer<'r, 'p> {
    prover: &'r mut Prover<'p>,
    excess: &'r Excess,
    /// The name of the `let` for the excess.
    function: String,
    fuel: &'r mut Fuel,
}

impl<'r, 'p> Proposer<'r, 'p> {
    /// Declares a `let` for the excess.
    fn new(prover: &'r mut Prover<'p>, excess: &'r Excess, fuel: &'r mut Fuel) -> Self {
        let scope = &prover.scope;
        let components = &prover.problem().statement.game.shape;
        let function = name_like("s", |name| {
            scope.is_free_name(name)
                && scope.names().iter().all(|other| other != name)
                && components.iter().all(|other| other.name.as_str() != name)
        });
        // This only keeps the name from being used again.
        bind_like(&mut prover.scope, &function);

        let mut proposer = Proposer {
            prover,
            excess,
            function,
            fuel,
        };
        let vars = proposer.new_variables();
        let call = proposer.call(vars.height, &vars.others);
        let scope = &proposer.prover.scope;
        let definition = format!(
            "{} = {}",
            scope.name(call.var),
            print_term(&call.term, scope)
        );
        proposer.prover.lets.push(definition);
        proposer
    }

    fn propose_all(&mut self) -> Result<(), Stop> {
        let mut values = vec![-2, -1, 0, 1, 2];
        for remainder in [0, 1] {
            if self.try_guess(&Guess::Parity(remainder), EVERYWHERE)? == Outcome::Derived {
                values.retain(|value: &Int| value.rem_euclid(2) == remainder);
            }
        }
        let divisor = || self.excess.divisor.clone();
        let near_divisor = [
            divisor() - Term::number(2),
            divisor() - Term::number(1),
            divisor(),
            divisor() + Term::number(1),
        ];
        for (number, value) in (1..).zip(Term::numbers(&values).into_iter().chain(near_divisor)) {
            self.try_guess(&Guess::Skips { number, value }, EVERYWHERE)?;
        }
        // An induction may need the lemma a little further down than the game does.
        for lowest in [0, -1, -2] {
            if self.try_where_true(&Guess::Falls { lowest })? == Outcome::Derived {
                break;
            }
        }
        self.try_where_true(&Guess::IsTight)?;
        Ok(())
    }

    /// Tries the guess on the widest domain where small values do not falsify it.
    fn try_where_true(&mut self, guess: &Guess) -> Result<Outcome, Stop> {
        let positions_matter = self.excess.arguments.iter().any(|each| each.least > 0);
        for only_positions in [false, true] {
            if only_positions && !positions_matter {
                break;
            }
            for least_divisor in 1..=MAX_LEAST_DIVISOR {
                let domain = Domain {
                    least_divisor,
                    only_positions,
                };
                let outcome = self.try_guess(guess, domain)?;
                if outcome != Outcome::False {
                    return Ok(outcome);
                }
            }
        }
        Ok(Outcome::False)
    }

    fn try_guess(&mut self, guess: &Guess, domain: Domain) -> Result<Outcome, Stop> {
        let lemma = self.lemma(guess, domain);
        if matches!(guess, Guess::Parity(_) | Guess::Skips { .. }) {
            self.prover.minor.insert(lemma.name.clone());
        }
        match self.prover.guess(lemma, self.fuel) {
            Ok(()) => Ok(Outcome::Derived),
            Err(Failure::Stop(stop)) => Err(stop),
            Err(Failure::Unproved(
                Unproved::False(_) | Unproved::NoWitness | Unproved::NoWitnessAt(_),
            )) => Ok(Outcome::False),
            Err(Failure::Unproved(_)) => Ok(Outcome::Open),
        }
    }

    fn lemma(&mut self, guess: &Guess, domain: Domain) -> StatedLemma {
        let Variables {
            height,
            other_height,
            others,
        } = self.new_variables();
        let calls = vec![self.call(height, &others), self.call(other_height, &others)];
        let here = Term::var(calls[0].var);
        let there = Term::var(calls[1].var);
        let divisor = &self.excess.divisor;

        let mut heights = vec![height];
        let mut witnesses = Vec::new();
        let mut premises = self.premises(domain, &others);
        let conclusions = match guess {
            Guess::Parity(remainder) => {
                let parity = Term::binary(Binary::Mod, here, Term::number(2));
                vec![parity.equals(&Term::number(*remainder))]
            }
            Guess::Skips { value, .. } => vec![!here.equals(value)],
            Guess::Falls { lowest } => {
                heights = vec![other_height, height];
                premises.push(!Term::var(other_height).at_most(&Term::var(height)));
                premises.push(Term::number(*lowest).at_most(&there));
                vec![divisor.at_most(&here)]
            }
            Guess::IsTight => {
                heights.clear();
                witnesses.push(other_height);
                vec![Term::number(0).at_most(&there), !divisor.at_most(&there)]
            }
        };
        let vars = [heights, others].concat();
        StatedLemma {
            name: self.lemma_name(guess),
            advice: Advice {
                induction: vars.clone(),
                ..Advice::default()
            },
            induction: Term::vars(&vars),
            other_method: None,
            vars,
            premises,
            witnesses,
            conclusions,
            wording: Wording::Printed { calls },
        }
    }

    fn lemma_name(&self, guess: &Guess) -> String {
        let function = &self.function;
        match guess {
            Guess::Parity(0) => format!("{function}_is_even"),
            Guess::Parity(_) => format!("{function}_is_odd"),
            Guess::Skips { number, .. } => format!("{function}_skips_{number}"),
            Guess::Falls { .. } => format!("{function}_falls"),
            Guess::IsTight => format!("{function}_is_tight"),
        }
    }

    fn premises(&self, domain: Domain, others: &[Var]) -> Vec<Condition> {
        let mut premises = Vec::new();
        if domain.least_divisor > 1 {
            premises.push(Term::number(domain.least_divisor).at_most(&self.excess.divisor));
        }
        for (var, argument) in others.iter().zip(&self.excess.arguments[1..]) {
            if domain.only_positions && argument.least > 0 {
                premises.push(Term::number(argument.least).at_most(&Term::var(*var)));
            }
        }
        premises
    }

    /// They are named after the arguments of the excess.
    fn new_variables(&mut self) -> Variables {
        let scope = &mut self.prover.scope;
        let mut others = Vec::new();
        for argument in &self.excess.arguments {
            let wanted = scope.name(argument.var).to_owned();
            others.push(bind_like(scope, &wanted));
        }
        let other_height = bind_like(scope, "v");
        scope.hide(&others);
        scope.hide(&[other_height]);
        Variables {
            height: others.remove(0),
            other_height,
            others,
        }
    }

    /// The excess at these variables.
    fn call(&mut self, height: Var, others: &[Var]) -> Call {
        let arguments = Term::vars(&[&[height], others].concat());
        let scope = &mut self.prover.scope;
        let name = format!("{}{}", self.function, print_tuple(&arguments, scope));
        Call {
            var: scope.fresh(&name),
            term: self.excess.at(&arguments),
        }
    }
}
