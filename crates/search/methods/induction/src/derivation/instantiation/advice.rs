//! The user's advice. A piece of it that mentions the variable of a quantifier waits until a value is obtained for that.

use super::generations::Generation;
use super::universal::Origin;
use super::{Instantiation, Seed};
use crate::derivation::facts::{FactId, Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::goal::{Advice, Choice, Instance, free_vars};
use crate::derivation::normal_form::quantifiers;
use mexcheck::proof::induction::{Bindings, Polynomial, Quantifier};
use mexcheck_language::tree::{Term, Var};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::rc::Rc;

/// One piece is followed at most so often, since it may lead to the very quantifier that it waits for.
const MAX_USES: usize = 6;
/// What any other instance of an `all` costs, once the advice has chosen some.
const OTHER_CHOICE_COST: Generation = 5;

#[derive(Clone)]
enum Piece {
    Witness(Term),
    /// A term that is 1 or 0, as the condition of a split says.
    Split(Term),
    Instance(Instance),
    Choices(Vec<(Var, Term)>),
}

struct Waiting {
    piece: Piece,
    /// The variables of quantifiers that it mentions.
    needs: BTreeSet<Var>,
    uses: usize,
}

/// A value that has been obtained for the variable of a quantifier.
struct Naming {
    bound: Var,
    obtained: Var,
    generation: Generation,
}

pub struct PendingAdvice {
    pieces: Vec<Waiting>,
    /// The latest value of each variable of a quantifier.
    values: Bindings,
    news: VecDeque<Naming>,
    seen: BTreeSet<FactId>,
    /// The universals that each chosen instance has brought. Two moves may begin with the same choice.
    brought: BTreeMap<FactId, Range<usize>>,
    /// The variables that each cited instance has brought. Two hints may cite the same one, each with its own names.
    cited: BTreeMap<FactId, Vec<Var>>,
}

impl PendingAdvice {
    pub fn new(advice: &Advice, in_scope: &[Var], facts: &Facts) -> PendingAdvice {
        let mut pieces = Vec::new();
        pieces.extend(advice.instances.iter().cloned().map(Piece::Instance));
        pieces.extend(advice.tries.iter().cloned().map(Piece::Witness));
        pieces.extend(advice.ways.iter().cloned().map(Piece::Choices));
        for condition in &advice.cases {
            let truth = Term::if_else(condition.clone(), Term::number(1), Term::number(0));
            pieces.push(Piece::Split(truth));
        }
        let waiting = |piece: Piece| {
            let mut needs = match &piece {
                Piece::Witness(term) | Piece::Split(term) => free_vars([term]),
                Piece::Instance(instance) => free_vars(instance.arguments()),
                Piece::Choices(choices) => free_vars(choices.iter().map(|(_, term)| term)),
            };
            let fixed = facts.normalizer.values();
            needs.retain(|var| !in_scope.contains(var) && !fixed.contains_key(var));
            Waiting {
                piece,
                needs,
                uses: 0,
            }
        };
        PendingAdvice {
            pieces: pieces.into_iter().map(waiting).collect(),
            values: Bindings::new(),
            news: VecDeque::new(),
            seen: BTreeSet::new(),
            brought: BTreeMap::new(),
            cited: BTreeMap::new(),
        }
    }

    /// Returns the variables that were obtained on the way to this fact, and have not been noted before.
    pub fn note_obtained(
        &mut self,
        facts: &Facts,
        fact: FactId,
        generation: Generation,
    ) -> Vec<Var> {
        if !self.seen.insert(fact) {
            return Vec::new();
        }
        match facts.rule(fact) {
            Rule::Witness(parent, _) | Rule::Cases(parent, ..) => {
                self.note_obtained(facts, *parent, generation)
            }
            Rule::Obtain(parent, vars) => {
                let earlier = self.note_obtained(facts, *parent, generation);
                let formula = facts.formula(*parent);
                for (exists, var) in quantifiers(&formula, Quantifier::Exists).iter().zip(vars) {
                    if !facts.is_inside_symbol(*parent) {
                        self.name(exists.var(), *var, generation);
                    }
                }
                [earlier, vars.clone()].concat()
            }
            _ => Vec::new(),
        }
    }

    fn name(&mut self, bound: Var, obtained: Var, generation: Generation) {
        self.news.push_back(Naming {
            bound,
            obtained,
            generation,
        });
    }

    /// The pieces that have all their values, and are new or mention the variable that has just got one.
    fn take_due(&mut self, just_named: Option<Var>) -> Vec<Piece> {
        let mut due = Vec::new();
        for waiting in &mut self.pieces {
            let has_news = just_named.is_some_and(|var| waiting.needs.contains(&var));
            if (waiting.uses == 0 || has_news)
                && waiting.uses < MAX_USES
                && waiting
                    .needs
                    .iter()
                    .all(|var| self.values.contains_key(var))
            {
                waiting.uses += 1;
                due.push(waiting.piece.clone());
            }
        }
        due
    }
}

impl Instantiation<'_, '_> {
    /// Follows all the advice that can be followed by now.
    pub(super) fn follow_advice(&mut self) -> Result<()> {
        for piece in self.advice.take_due(None) {
            self.follow(piece, 0)?;
        }
        while let Some(naming) = self.advice.news.pop_front() {
            let value = Rc::new(self.refutation.facts.var(naming.obtained));
            self.advice.values.insert(naming.bound, value);
            for piece in self.advice.take_due(Some(naming.bound)) {
                self.follow(piece, naming.generation)?;
            }
        }
        Ok(())
    }

    /// States each `all` of the facts at the values that are given for its variable, and then the `all`s inside those.
    pub fn state_choices(&mut self, choices: &[Choice]) -> Result<()> {
        let mut next = 0;
        while let Some(universal) = self.universals.get(next) {
            if let Origin::Fact { fact, index, .. } = universal.origin {
                let formula = self.refutation.facts.formula(fact);
                let var = quantifiers(&formula, Quantifier::All)[index].var();
                for choice in choices.iter().filter(|choice| choice.var == var) {
                    let terms = vec![self.normalize(&choice.value)?];
                    self.universals[next].instances.push(terms.clone());
                    let rule = self.universals[next].rule(terms);
                    let fact = self.refutation.facts.make(rule)?;
                    self.assert(fact, 0, 0)?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn follow(&mut self, piece: Piece, generation: Generation) -> Result<()> {
        match &piece {
            Piece::Witness(term) | Piece::Split(term) => {
                let term = self.normalize(term)?;
                self.generations
                    .record_term(&self.refutation.facts, &term, generation);
                self.refutation.introduce_term(&term)?;
                self.seeds.push(Seed {
                    term,
                    generation,
                    is_witness: matches!(piece, Piece::Witness(_)),
                });
                Ok(())
            }
            Piece::Instance(instance) => self.state(instance, generation),
            Piece::Choices(choices) => self.choose(choices, generation),
        }
    }

    /// Choices may have to wait for their terms. Until then the `all`s that they are for should not be guessed at.
    pub(super) fn reserve_for_choices(&mut self, advice: &Advice) {
        let firsts = advice.ways.iter().filter_map(|choices| choices.first());
        for (var, _) in firsts {
            for place in 0..self.universals.len() {
                if self.is_over(place, *var) {
                    self.universals[place].cost = OTHER_CHOICE_COST;
                }
            }
        }
    }

    /// Whether the universal is an `all` over this variable.
    fn is_over(&self, place: usize, var: Var) -> bool {
        let Origin::Fact { fact, index, .. } = self.universals[place].origin else {
            return false;
        };
        let formula = self.refutation.facts.formula(fact);
        quantifiers(&formula, Quantifier::All)[index].var() == var
    }

    /// States each `all` over the first variable at its term, then each over the second that this brings, and so on.
    fn choose(&mut self, choices: &[(Var, Term)], generation: Generation) -> Result<()> {
        let mut places: Vec<usize> = (0..self.universals.len()).collect();
        for (var, term) in choices {
            let terms = vec![self.normalize(term)?];
            places.retain(|place| self.is_over(*place, *var));
            for place in std::mem::take(&mut places) {
                let rule = self.universals[place].rule(terms.clone());
                self.universals[place].instances.push(terms.clone());
                self.universals[place].cost = OTHER_CHOICE_COST;
                let instance = self.refutation.facts.make(rule)?;
                let first_new = self.universals.len();
                self.assert(instance, generation, generation)?;
                let brought = self.advice.brought.entry(instance);
                places.extend(brought.or_insert(first_new..self.universals.len()).clone());
            }
        }
        Ok(())
    }

    fn state(&mut self, instance: &Instance, generation: Generation) -> Result<()> {
        let mut arguments = Vec::new();
        for argument in instance.arguments() {
            arguments.push(self.normalize(argument)?);
        }
        let rule = match instance {
            Instance::OfLemma { name, .. } => Rule::Use(name.clone(), arguments.clone()),
            Instance::OfHypothesis { .. } => Rule::Induct(arguments.clone()),
        };
        for universal in &mut self.universals {
            if universal.is_known() && universal.rule(arguments.clone()) == rule {
                universal.instances.push(arguments.clone());
            }
        }
        let fact = self.refutation.facts.make(rule)?;
        let obtained = self.assert(fact, generation, generation)?;
        let obtained = self.advice.cited.entry(fact).or_insert(obtained).clone();
        for (name, var) in instance.witnesses().iter().zip(obtained) {
            self.advice.name(*name, var, generation);
        }
        Ok(())
    }

    fn normalize(&mut self, term: &Term) -> Result<Polynomial> {
        let normalizer = &mut self.refutation.facts.normalizer;
        Ok(normalizer.term(term, &self.advice.values)?)
    }
}
