//! A Grundy value is at most the number of followers, since each smaller value needs a follower of its own.
//!
//! The checker has no rule for pigeonholes, so the argument counts the followers whose value is below some g. From g - 1 to
//! g that count never falls, and it rises if a follower has the value g - 1. Up to the Grundy value it is therefore at least g.

use crate::list::List;
use crate::trial::is_any_false;
use mexcert_induction::{Advice, Instance, StatedLemma, Wording};
use mexcert_problem::formulas::conjuncts;
use mexcert_problem::linear::simplify;
use mexcert_problem::{Fuel, Stop};
use mexcheck::obligation::ObligationKind;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::fold::folded;
use mexcheck_language::game::Move;
use mexcheck_language::tree::{Condition, Range, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;

/// The sets among the choices of all moves may give so many families.
const MAX_FAMILIES: usize = 16;

/// One follower, or one for each value of a choice. The condition of the move is left aside.
#[derive(Clone)]
struct Family {
    choice: Option<Choice>,
    /// The Grundy value of the follower.
    value: Term,
}

#[derive(Clone)]
struct Choice {
    var: Var,
    low: Term,
    high: Term,
}

/// Proves the bound if the claim seems to follow from it, and tells the goal to use it. Returns whether it has.
pub fn establish(list: &mut List, fuel: &mut Fuel) -> Result<bool, Stop> {
    let statement = &list.problem().statement;
    let families: Option<Vec<_>> = statement.game.moves.iter().map(Family::all_of).collect();
    let families = families.unwrap_or_default().concat();
    // With no interval to choose from, unfolding goes through the followers one by one.
    if families.len() > MAX_FAMILIES
        || families.iter().all(|family| family.choice.is_none())
        || !bound_seems_enough(list, &families, fuel)?
    {
        return Ok(false);
    }
    let mut tallies = Vec::new();
    for family in &families {
        if let Some(choice) = &family.choice {
            tallies.push((establish_tally(list, family, choice, fuel)?, family.size()));
        }
    }
    let enough = establish_enough(list, &families, &tallies, fuel)?;

    let position = Term::vars(&statement.free);
    let grundy = Term::grundy(position.clone());
    let mut instances = tallies_at(&tallies, &statement.free, &position, &grundy);
    instances.push(Instance::of_lemma(
        enough,
        [position, vec![grundy]].concat(),
    ));
    for instance in instances {
        list.prover.advise(ObligationKind::Follows, None, instance);
    }
    Ok(true)
}

/// Whether the body speaks only of the current Grundy value, and at small positions holds for each value within the bound.
fn bound_seems_enough(list: &List, families: &[Family], fuel: &mut Fuel) -> Result<bool, Stop> {
    let statement = &list.problem().statement;
    let here = Term::grundy(Term::vars(&statement.game.coordinates));
    let var = statement.scope.names().len();
    let body = folded(&statement.claim.body)
        .rewrite_terms(|term| if term == here { Term::var(var) } else { term });
    if statement.free.is_empty() || body.consults() || !body.mentions(&[var]) {
        return Ok(false);
    }
    let values = Values::Between(Term::number(0), sum(families.iter().map(Family::size)));
    let always = Condition::all(&[Range { var, values }], body);
    let follows = statement.covers.clone().implies(always);
    Ok(!is_any_false(list, &[(&statement.free, &follows)], fuel)?)
}

/// How the count changes with g among the first choices of a family, by induction on their number. Returns the name.
fn establish_tally(
    list: &mut List,
    family: &Family,
    choice: &Choice,
    fuel: &mut Fuel,
) -> Result<String, Stop> {
    let coordinates = &list.problem().statement.free;
    let vars = list.prover.variables_like_and(coordinates, &["taken", "g"]);
    let (position, [taken, g]) = (&vars[..coordinates.len()], last_terms(&vars));
    let first_choices = Choice {
        high: simplify(&(choice.low.clone() + taken.clone() - Term::number(1))),
        ..choice.clone()
    };
    let first = Family {
        choice: Some(first_choices),
        value: family.value.clone(),
    };
    let first = first.substitute(coordinates, &Term::vars(position));

    let previous = g.clone() - Term::number(1);
    let (before, now) = (first.count_below(&previous), first.count_below(&g));
    let ranges = Vec::from_iter(first.choice.iter().map(Choice::range));
    let has_previous = Condition::exists(&ranges, first.value.equals(&previous));
    let conclusions = vec![
        Term::number(0).at_most(&before),
        before.at_most(&now),
        now.at_most(&taken),
        has_previous.implies(!now.at_most(&before)),
    ];
    let lemma = by_induction(list.free_name("tally"), vars, taken, conclusions);
    let name = lemma.name.clone();
    list.prover.establish_claim(lemma, fuel)?;
    Ok(name)
}

/// Up to the Grundy value, at least g followers have a value below g. Returns the name.
fn establish_enough(
    list: &mut List,
    families: &[Family],
    tallies: &[(String, Term)],
    fuel: &mut Fuel,
) -> Result<String, Stop> {
    let statement = &list.problem().statement;
    let coordinates = &statement.free;
    let vars = list.prover.variables_like_and(coordinates, &["g"]);
    let (position, [g]) = (Term::vars(&vars[..coordinates.len()]), last_terms(&vars));
    let count = |family: &Family| family.substitute(coordinates, &position).count_below(&g);
    let conclusion = g.at_most(&sum(families.iter().map(count)));

    let name = list.free_name("enough_followers");
    let mut lemma = by_induction(name.clone(), vars, g.clone(), vec![conclusion]);
    lemma.premises = conjuncts(&folded(
        &statement.covers.substitute(coordinates, &position),
    ));
    lemma
        .premises
        .push(g.at_most(&Term::grundy(position.clone())));
    lemma.advice.instances = tallies_at(tallies, coordinates, &position, &g);
    list.prover.establish_claim(lemma, fuel)?;
    Ok(name)
}

/// The lemma of each family, with all its choices taken.
fn tallies_at(
    tallies: &[(String, Term)],
    coordinates: &[Var],
    position: &[Term],
    g: &Term,
) -> Vec<Instance> {
    let instance = |(name, size): &(String, Term)| {
        let size = size.substitute(coordinates, position);
        Instance::of_lemma(name.clone(), [position, &[size, g.clone()]].concat())
    };
    tallies.iter().map(instance).collect()
}

fn by_induction(
    name: String,
    vars: Vec<Var>,
    on: Term,
    conclusions: Vec<Condition>,
) -> StatedLemma {
    StatedLemma {
        name,
        vars,
        premises: Vec::new(),
        witnesses: Vec::new(),
        conclusions,
        advice: Advice {
            induction: on.as_var().into_iter().collect(),
            ..Advice::default()
        },
        induction: vec![on],
        other_method: None,
        wording: Wording::Printed { calls: Vec::new() },
    }
}

fn last_terms<const N: usize>(vars: &[Var]) -> [Term; N] {
    std::array::from_fn(|index| Term::var(vars[vars.len() - N + index]))
}

fn sum(terms: impl Iterator<Item = Term>) -> Term {
    let total = terms.reduce(|sum, term| sum + term);
    total.unwrap_or(Term::number(0))
}

impl Choice {
    fn range(&self) -> Range {
        Range {
            var: self.var,
            values: Values::Between(self.low.clone(), self.high.clone()),
        }
    }
}

impl Family {
    /// Absent if the move chooses from two intervals, or from too many members of sets.
    fn all_of(game_move: &Move) -> Option<Vec<Family>> {
        let values = game_move.parts.iter().cloned().map(Term::grundy);
        let mut families = vec![Family {
            choice: None,
            value: values.reduce(|sum, value| Term::binary(Binary::Xor, sum, value))?,
        }];
        // A range may mention the choices before it.
        for Range { var, values } in game_move.ranges.iter().rev() {
            let mut longer = Vec::new();
            for family in families {
                match (values, &family.choice) {
                    (Values::Among(members), _) => longer.extend(
                        (members.chunks(1)).map(|member| family.substitute(&[*var], member)),
                    ),
                    (Values::Between(low, high), None) => longer.push(Family {
                        choice: Some(Choice {
                            var: *var,
                            low: low.clone(),
                            high: high.clone(),
                        }),
                        ..family
                    }),
                    _ => return None,
                }
            }
            if longer.len() > MAX_FAMILIES {
                return None;
            }
            families = longer;
        }
        Some(families)
    }

    fn substitute(&self, vars: &[Var], terms: &[Term]) -> Family {
        let choice = self.choice.as_ref().map(|choice| Choice {
            var: choice.var,
            low: choice.low.substitute(vars, terms),
            high: choice.high.substitute(vars, terms),
        });
        let value = self.value.substitute(vars, terms);
        Family { choice, value }
    }

    fn size(&self) -> Term {
        let Some(Choice { low, high, .. }) = self.choice.clone() else {
            return Term::number(1);
        };
        let length = simplify(&(high - low + Term::number(1)));
        Term::binary(Binary::Max, Term::number(0), length)
    }

    /// How many of its followers have a value below this one.
    fn count_below(&self, g: &Term) -> Term {
        let one = Term::if_else(!g.at_most(&self.value), Term::number(1), Term::number(0));
        match &self.choice {
            Some(choice) => Term::new(TermKind::Sum(choice.range(), one)),
            None => one,
        }
    }
}
