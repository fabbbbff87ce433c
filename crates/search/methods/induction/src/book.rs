//! The lemmas at hand for one case, and the proof that is put together from them.
//!
//! The library's lemmas are proved only once a derivation uses them. All others are proved before they may be used.

use crate::attempt::{Attempt, Descent};
use crate::facts::Facts;
use crate::failure::{Failure, Meter, Result};
use crate::hints::{self, Guide, Hint, Setting, conjunct};
use crate::refute::Search;
use crate::sample::Space;
use crate::text::free_name;
use crate::write::Writer;
use mexcert_problem::{Fuel, Problem, Stop, full_budget};
use mexcert_notation::{LIBRARY, ProofItem, print, read_proof};
use mexcheck::Error;
use mexcheck_language::budget::Budget;
use mexcheck::context::Params;
use mexcheck::induction::normal::{Atom, Normalizer};
use mexcheck::induction::{Proof, Schema, Step};
use mexcheck::language::{Expr, Kind, Op, Scope, Span, Var, tokens};
use mexcheck::obligation::Obligation;
use std::collections::{BTreeMap, BTreeSet};

/// The library starts with so many laws of xor. The search applies them by rearranging, not by matching.
const LAWS: usize = 4;

/// The work that a goal may take.
const ALLOWANCE: u64 = 3_000_000_000;
const GUESS_ALLOWANCE: u64 = 300_000_000;
/// Samples for a first look at a goal, for choosing witnesses, and for a second try.
const FEW_SAMPLES: usize = 24;
const SAMPLES: usize = 400;
const MANY_SAMPLES: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Library,
    User,
    Guess,
}

pub struct Book<'p> {
    pub problem: &'p Problem,
    pub params: Params,
    pub scope: Scope,
    lets: Vec<String>,
    lemmas: Vec<(Origin, Hint)>,
    schemas: BTreeMap<String, Schema>,
    /// The lemmas that are steps towards others.
    pub minor: BTreeSet<String>,
}

struct Goal<'g> {
    schema: &'g Schema,
    guide: &'g Guide,
    /// It may use so many of the lemmas.
    earlier: usize,
    allowance: u64,
    /// At most so many ways to prove it are tried.
    tries: usize,
}

impl Goal<'_> {
    /// The hypotheses of induction to try, likeliest first.
    fn descents(&self) -> Vec<Option<Descent>> {
        let has_digits = self.schema.formula.has(&|kind| match kind {
            Kind::Op(Op::Div, args) => args[1] == Expr::num(2),
            Kind::Op(op, _) => [
                Op::Xor,
                Op::BitAnd,
                Op::BitOr,
                Op::OddPart,
                Op::Popcount,
                Op::BitLength,
            ]
            .contains(op),
            _ => false,
        });
        match (self.guide.induction.is_empty(), has_digits) {
            (true, _) => vec![None],
            (false, true) => vec![Some(Descent::Halve), Some(Descent::Decrement)],
            (false, false) => vec![Some(Descent::Decrement)],
        }
    }
}

impl<'p> Book<'p> {
    /// The library and the user's lemmas, none of them proved yet.
    pub fn new(problem: &'p Problem, params: Params) -> Result<Book<'p>, Stop> {
        let (scope, schemas) = (problem.statement.scope.clone(), Schema::axioms()?);
        let mut book = Book {
            problem,
            params,
            scope,
            lets: vec![],
            lemmas: vec![],
            schemas,
            minor: BTreeSet::new(),
        };
        book.read(&read_proof(&library(&book.scope)?)?, Origin::Library)?;
        if let Some(proof) = &problem.hints.proof {
            book.read(proof, Origin::User).map_err(Stop::Game)?;
        }
        Ok(book)
    }

    /// The parameters that are symbols.
    pub fn symbols(&self) -> &'p [Var] {
        if matches!(self.params, Params::Fixed(_)) {
            &[]
        } else {
            &self.problem.statement.game.params
        }
    }

    /// What a lemma may assume of the parameters.
    fn conditions(&self) -> Vec<String> {
        let stated = self
            .problem
            .statement
            .admits
            .kind()
            .children()
            .filter(|condition| **condition != Expr::truth(true));
        let mut conditions: Vec<String> = stated
            .map(|condition| conjunct(&print(condition, &self.scope)))
            .collect();
        for name in self.problem.param_names() {
            if !conditions.contains(&format!("{name} >= 1"))
                && !conditions.contains(&format!("1 <= {name}"))
            {
                conditions.push(format!("{name} >= 0"));
            }
        }
        conditions
    }

    fn read(&mut self, items: &[ProofItem], origin: Origin) -> Result<(), Error> {
        let (statement, conditions) = (&self.problem.statement, self.conditions());
        let setting = Setting {
            params: self.symbols(),
            conditions: &conditions,
        };
        for item in items {
            match item {
                ProofItem::Let { name, definition } => {
                    definition.parse(|text| self.scope.abbreviate(text))?;
                    // An abbreviation may not hide a coordinate, which the obligations need.
                    let shown = self.scope.show(&statement.game.coordinates);
                    shown.map_err(|error| name.error(error.message()))?;
                    self.scope.hide(&statement.game.coordinates);
                    self.lets.push(definition.text().into());
                }
                ProofItem::Lemma(stated) => {
                    let hint = hints::read(stated, &mut self.scope, &setting)?;
                    self.schemas
                        .insert(hint.lemma.name.clone(), hint.schema.clone());
                    self.lemmas.push((origin, hint));
                }
            }
        }
        Ok(())
    }

    pub fn abbreviate(&mut self, text: &str) -> Result<(), Stop> {
        Ok(self.read(&read_proof(text)?, Origin::Guess)?)
    }

    /// A name for a `let` that no variable has.
    pub fn free_abbreviation(&self, wanted: &str) -> String {
        let mut scope = self.scope.clone();
        scope
            .names
            .clone()
            .iter()
            .for_each(|name| drop(scope.bind(name)));
        free_name(&mut scope, wanted)
    }

    /// Keeps a guessed lemma if it can be proved.
    pub fn guess(&mut self, text: &str, fuel: &mut Fuel) -> Result<()> {
        self.read(&read_proof(text)?, Origin::Guess)?;
        let result = self.prove_lemma(self.lemmas.len() - 1, fuel);
        if let Some((_, hint)) = self.lemmas.pop_if(|_| result.is_err()) {
            self.schemas.remove(&hint.lemma.name);
        }
        result
    }

    /// Whether it has a lemma that is not the library's.
    pub fn has_own_lemmas(&self) -> bool {
        self.lemmas
            .iter()
            .any(|(origin, _)| *origin != Origin::Library)
    }

    /// The parameters become the first atoms, which makes them the factors of products.
    pub fn normalizer<'b>(&'b self, budget: &'b Budget) -> Result<Normalizer<'b>> {
        let mut normalizer = Normalizer::new(&self.problem.context(budget, self.params.clone()))?;
        self.symbols()
            .iter()
            .try_for_each(|&param| normalizer.atom(Atom::Name(param)).map(drop))?;
        Ok(normalizer)
    }

    fn prove_lemma(&mut self, index: usize, fuel: &mut Fuel) -> Result<()> {
        let (
            origin,
            Hint {
                schema,
                guide,
                lemma,
            },
        ) = &self.lemmas[index];
        if lemma.steps.is_empty() {
            let (allowance, tries) = if *origin == Origin::Guess {
                (GUESS_ALLOWANCE, 1)
            } else {
                (ALLOWANCE, usize::MAX)
            };
            let look = if *origin == Origin::Library {
                FEW_SAMPLES
            } else {
                SAMPLES
            };
            let steps = self.derive(
                &Goal {
                    schema,
                    guide,
                    earlier: index,
                    allowance,
                    tries,
                },
                look,
                fuel,
            )?;
            self.lemmas[index].1.lemma.steps = steps;
        }
        Ok(())
    }

    fn require(&mut self, index: usize, fuel: &mut Fuel) -> Result<(), Stop> {
        self.prove_lemma(index, fuel).map_err(|failure| {
            failure.about(&format!("lemma `{}`", self.lemmas[index].1.lemma.name))
        })
    }

    /// Proves the user's lemmas, then the obligations, then the library's lemmas that those use. A failure calls
    /// what owes the obligations by the name `argument`.
    pub fn prove(
        &mut self,
        obligations: &[Obligation],
        argument: &str,
        fuel: &mut Fuel,
    ) -> Result<Proof, Stop> {
        let (mut proof, mut used) = (Proof::default(), BTreeSet::new());
        for index in 0..self.lemmas.len() {
            if self.lemmas[index].0 == Origin::User {
                self.require(index, fuel)?;
                used.insert(self.lemmas[index].1.lemma.name.clone());
                let is_users = |name: &String| used.contains(name);
                self.minor
                    .extend(cited(&self.lemmas[index].1.lemma.steps).filter(is_users));
            }
        }
        for obligation in obligations {
            let vars = self.problem.statement.game.coordinates.clone();
            let schema = &Schema {
                vars,
                formula: obligation.formula.clone(),
                measure: None,
            };
            let goal = Goal {
                schema,
                guide: &Guide::default(),
                earlier: self.lemmas.len(),
                allowance: ALLOWANCE,
                tries: usize::MAX,
            };
            let steps = self
                .derive(&goal, FEW_SAMPLES, fuel)
                .map_err(|failure| failure.about_obligation(obligation, argument))?;
            used.extend(cited(&steps));
            proof.obligations.push((obligation.name(), steps));
        }
        for index in (0..self.lemmas.len()).rev() {
            if used.contains(&self.lemmas[index].1.lemma.name) {
                self.require(index, fuel)?;
                used.extend(cited(&self.lemmas[index].1.lemma.steps));
                proof.lemmas.insert(0, self.lemmas[index].1.lemma.clone());
            }
        }
        if self
            .lemmas
            .iter()
            .any(|(origin, hint)| *origin != Origin::Library && used.contains(&hint.lemma.name))
        {
            proof.lets = self.lets.clone();
        }
        Ok(proof)
    }

    /// Looks at so many samples first, and at more before it calls the goal open.
    fn derive(&self, goal: &Goal, look: usize, fuel: &mut Fuel) -> Result<Vec<Step>> {
        let descents = goal.descents();
        let has_witnesses = self.attempt(goal, fuel, |attempt| attempt.has_witnesses())?;
        let counts: &[usize] = if has_witnesses {
            &[SAMPLES, MANY_SAMPLES]
        } else {
            &[SAMPLES]
        };
        let tries = descents
            .iter()
            .flat_map(|&descent| counts.iter().map(move |&count| (descent, count)));
        // The latest lemmas come first, as they are the closest to the goal.
        let earlier = self.lemmas[..goal.earlier].iter().skip(LAWS).rev();
        let is_minor = |name: &String| goal.schema.measure.is_none() && self.minor.contains(name);
        let lemmas: Vec<_> = earlier
            .map(|(_, hint)| (hint.lemma.name.as_str(), is_minor(&hint.lemma.name)))
            .collect();
        let mut failure = Failure::Stuck;
        for (round, (descent, count)) in tries.take(goal.tries).enumerate() {
            let result = self.attempt(goal, fuel, |attempt| {
                // Witnesses that fit few samples by chance would otherwise use up the whole allowance.
                attempt.meter.left /= if has_witnesses && count == SAMPLES && goal.tries > 1 {
                    4
                } else {
                    1
                };
                attempt.try_values(if round == 0 && goal.guide.tries.is_empty() {
                    look
                } else {
                    0
                })?;
                attempt.prepare(goal.guide, &lemmas, descent, count)?;
                let empty =
                    attempt
                        .search
                        .run(&mut attempt.meter)
                        .or_else(|failure| match failure {
                            Failure::Stuck => attempt.try_values(0).and(Err(Failure::Stuck)),
                            _ => Err(failure),
                        })?;
                let Attempt {
                    search,
                    scope,
                    meter,
                    ..
                } = attempt;
                Writer::steps(&mut search.facts, &search.ground, empty, scope, meter)
            });
            match result {
                Err(open @ (Failure::Stuck | Failure::Spent | Failure::TooLarge)) => failure = open,
                done => return done,
            }
            if round == 0 {
                self.attempt(goal, fuel, |attempt| attempt.try_values(MANY_SAMPLES))?;
            }
        }
        Err(failure)
    }

    fn attempt<T>(
        &self,
        goal: &Goal,
        fuel: &mut Fuel,
        work: impl FnOnce(&mut Attempt) -> Result<T>,
    ) -> Result<T> {
        let budget = full_budget();
        let mut search = Search::new(Facts::new(
            self.normalizer(&budget)?,
            goal.schema,
            &self.schemas,
        ));
        search.rearrange = goal.earlier >= LAWS;
        let space = Space {
            params: self.symbols().to_vec(),
            vars: goal.schema.vars.clone(),
            signed: goal.guide.signed,
        };
        work(&mut Attempt::new(
            search,
            self.scope.clone(),
            space,
            Meter {
                fuel,
                left: goal.allowance,
            },
        ))
    }
}

/// The library's text, with its variables renamed where the game has taken their names.
fn library(scope: &Scope) -> Result<String, Error> {
    let mut taken = scope.clone();
    let renamed: BTreeMap<_, _> = ["a", "b", "c"]
        .map(|name| (name, free_name(&mut taken, name)))
        .into();
    let spelt = |pair: &[Span]| {
        let word = renamed
            .get(pair[0].as_str())
            .map_or(pair[0].as_str(), String::as_str);
        format!("{word}{}", &LIBRARY[pair[0].end..pair[1].start])
    };
    Ok(tokens(LIBRARY)?.windows(2).map(spelt).collect())
}

/// The axioms and lemmas that a derivation uses.
fn cited(steps: &[Step]) -> impl Iterator<Item = String> {
    steps.iter().filter_map(|step| {
        if let Step::Use(name, _) = step {
            Some(name.clone())
        } else {
            None
        }
    })
}
