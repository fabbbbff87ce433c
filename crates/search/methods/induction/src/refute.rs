//! The search for a contradiction among facts.
//!
//! The solver knows nothing of products, xor or lemmas. Whenever it finds a model, the instances that this model
//! violates are added, the cheapest kinds first, until there is no model or no such instance.

use crate::facts::{AtomId, FactId, Facts, Rule, constant, inequalities};
use crate::failure::{Failure, Meter, Result};
use crate::focus::Focus;
use crate::ground::Ground;
use crate::matching::{Matcher, Pattern, cheapest};
use crate::nim_sum::Relations;
use crate::solver::ClauseId;
use crate::{products, sample};
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::{Op, Var};
use std::collections::{BTreeMap, BTreeSet};

/// How often a search that is stuck takes off one more digit, and tries lemmas at new terms.
const WIDENINGS: usize = 4;

pub struct Search<'a> {
    pub facts: Facts<'a>,
    pub ground: Ground,
    pub patterns: Vec<Pattern>,
    /// Whether the laws of xor may be used, which their own proofs may not.
    pub rearrange: bool,
    /// Facts to add only when nothing else helps.
    pub reserve: Vec<FactId>,
    atoms: BTreeSet<AtomId>,
    /// The atoms that come from the goal. Lemmas are tried at these only, or they would feed on their own instances.
    native: BTreeSet<AtomId>,
    /// The facts that say something of their own: not those that only tie atoms to their meaning.
    roots: Vec<FactId>,
}

/// The axiom that defines an operation, and whether its instances bring in further atoms of that kind.
fn definition(op: Op) -> Option<(&'static str, bool)> {
    Some(match op {
        Op::If => ("if", false),
        Op::Div => ("div", false),
        Op::BitAnd => ("and", false),
        Op::BitOr => ("or", false),
        Op::Isqrt => ("isqrt", false),
        Op::Xor => ("xor", true),
        Op::OddPart => ("odd_part", true),
        Op::Popcount => ("popcount", true),
        Op::BitLength => ("bit_length", true),
        Op::Pow => ("pow", true),
        _ => return None,
    })
}

impl<'a> Search<'a> {
    pub fn new(facts: Facts<'a>) -> Self {
        let (atoms, native, roots) = Default::default();
        Search {
            facts,
            ground: Ground::default(),
            patterns: vec![],
            rearrange: false,
            reserve: vec![],
            atoms,
            native,
            roots,
        }
    }

    /// Adds a fact, with the definitions of its atoms where those come to an end. Returns whether it is new.
    pub fn add(&mut self, id: FactId, native: bool) -> Result<bool> {
        if self.ground.has(id) {
            return Ok(false);
        }
        let formula = self.facts.formula(id);
        let atoms = self.facts.atoms_of(&formula);
        let new: Vec<AtomId> = atoms.difference(&self.atoms).copied().collect();
        self.atoms.extend(&new);
        new.iter().for_each(|&atom| self.introduce(atom));
        inequalities(&formula)
            .into_iter()
            .for_each(|(form, _)| self.introduce_products(form));
        let is_root = match self.facts.rule(id) {
            Rule::Congruence(..) | Rule::Rearrange(_) => false,
            Rule::Use(name, _) => !["product", "if", "div"].contains(&name.as_str()),
            _ => true,
        };
        self.roots.extend(is_root.then_some(id));
        if native {
            self.native.extend(atoms);
        }
        self.ground.add(&self.facts, id)?;
        self.unfold(&new, false, native)?;
        Ok(true)
    }

    /// Starts an atom at its true value, and names far apart, so that few terms are equal by accident.
    fn introduce(&mut self, atom: AtomId) {
        let scattered = 101 + (atom as Int * 7919) % 1009;
        let Some((op, args)) = self.facts.application(atom) else {
            return self.ground.introduce(&[atom], scattered);
        };
        let args = args.to_vec();
        args.iter().for_each(|arg| self.introduce_products(arg));
        let values: Option<Vec<Int>> = args.iter().map(|arg| self.ground.value(arg)).collect();
        let value = values.and_then(|values| sample::apply(op, &values));
        self.ground.introduce(&[atom], value.unwrap_or(scattered));
    }

    fn introduce_products(&mut self, term: &Polynomial) {
        term.terms()
            .keys()
            .for_each(|monomial| products::introduce(&mut self.ground, monomial));
    }

    fn add_all(&mut self, rules: Vec<Rule>, native: bool) -> Result<bool> {
        rules.into_iter().try_fold(false, |progress, rule| {
            let id = self.facts.make(rule)?;
            Ok(self.add(id, native)? || progress)
        })
    }

    /// Adds the definitions of those atoms whose definitions are recursive, or of the others.
    pub fn unfold(&mut self, atoms: &[AtomId], recursive: bool, native: bool) -> Result<bool> {
        let rule = |&atom: &AtomId| {
            let (op, args) = self.facts.application(atom)?;
            let (axiom, _) = definition(op).filter(|(_, kind)| *kind == recursive)?;
            Some(Rule::Use(axiom.into(), args.to_vec()))
        };
        self.add_all(atoms.iter().filter_map(rule).collect(), native)
    }

    /// Returns the empty clause.
    pub fn run(&mut self, meter: &mut Meter) -> Result<ClauseId> {
        let mut widenings = 0;
        loop {
            if let Some(empty) = self.ground.solve(meter)? {
                return Ok(empty);
            }
            if !self.refine(&self.focus(false)?, meter)?
                && !self.refine(&self.focus(true)?, meter)?
            {
                widenings += 1;
                if widenings > WIDENINGS || !self.widen(widenings, meter)? {
                    return Err(Failure::Stuck);
                }
            }
        }
    }

    fn focus(&self, whole: bool) -> Result<Focus> {
        let mut focus = Focus {
            whole,
            ..Focus::default()
        };
        self.roots
            .iter()
            .try_for_each(|&id| focus.add(&self.facts, &self.ground, &self.facts.formula(id)))?;
        Ok(focus)
    }

    /// Adds the cheapest kind of instances that the model violates. Returns whether there were any.
    fn refine(&mut self, focus: &Focus, meter: &mut Meter) -> Result<bool> {
        meter.spend(2000 * (self.atoms.len() + self.roots.len()) as u64)?;
        let mut rules = self.congruences(focus);
        rules.extend(products::violated(
            &self.facts,
            &mut self.ground,
            focus,
            1,
            meter,
        )?);
        if self.add_all(rules, false)? {
            return Ok(true);
        }
        let relations = Relations::new(&self.facts, &self.ground, &focus.atoms);
        if self.rearrange {
            let rules = relations.violated(&self.facts, &self.ground, meter)?;
            if self.add_all(rules, false)? {
                return Ok(true);
            }
        }
        let rules = self.instances(focus, &relations, true, meter)?;
        if self.add_all(rules, false)? {
            return Ok(true);
        }
        let mut rules = products::violated(&self.facts, &mut self.ground, focus, 4, meter)?;
        rules.extend(self.evaluations(focus)?);
        self.add_all(rules, false)
    }

    fn instances(
        &mut self,
        focus: &Focus,
        relations: &Relations,
        strict: bool,
        meter: &mut Meter,
    ) -> Result<Vec<Rule>> {
        let matcher = Matcher::new(
            &self.facts,
            &self.ground,
            relations,
            &focus.atoms,
            &self.native,
        )?;
        let patterns: Vec<_> = self
            .patterns
            .iter()
            .filter(|pattern| focus.whole || !pattern.is_minor)
            .collect();
        let found = matcher.violated(&self.facts, &patterns, strict, meter)?;
        cheapest(&mut self.facts, &self.ground, found, meter)
    }

    fn widen(&mut self, round: usize, meter: &mut Meter) -> Result<bool> {
        let focus = self.focus(true)?;
        let relations = Relations::new(&self.facts, &self.ground, &focus.atoms);
        let loose = if round > 1 {
            self.instances(&focus, &relations, false, meter)?
        } else {
            vec![]
        };
        let mut progress =
            self.unfold(&self.native.iter().copied().collect::<Vec<_>>(), true, true)?;
        progress |= self.add_all(
            products::residues(&self.facts, &self.ground, &focus)?,
            false,
        )?;
        for fact in std::mem::take(&mut self.reserve) {
            progress |= self.add(fact, true)?;
        }
        Ok(self.add_all(loose, true)? || progress || round == 1)
    }

    /// The atoms that the solver cannot see through, each with the model's values of its arguments and of itself.
    fn opaque(&self, focus: &Focus) -> impl Iterator<Item = (Op, &[Polynomial], Vec<Int>, Int)> {
        focus.atoms.iter().filter_map(|&atom| {
            let (op, args) = self.facts.opaque(atom)?;
            let values = args
                .iter()
                .map(|arg| self.ground.value(arg))
                .collect::<Option<_>>()?;
            Some((op, args, values, self.ground.monomial_value(&[atom])?))
        })
    }

    fn congruences(&self, focus: &Focus) -> Vec<Rule> {
        let (mut first, mut rules) = (BTreeMap::new(), Vec::new());
        for (op, args, values, value) in self.opaque(focus) {
            let (others, other) = *first.entry((op, values)).or_insert((args, value));
            if other != value {
                rules.push(Rule::Congruence(op, args.to_vec(), others.to_vec()));
            }
        }
        rules
    }

    /// Corrects atoms whose arguments are 0 or 1 in the model, where recursive definitions end.
    fn evaluations(&self, focus: &Focus) -> Result<Vec<Rule>> {
        let wrong = self.opaque(focus).filter(|(op, _, values, value)| {
            values.iter().all(|value| (0..=1).contains(value))
                && sample::apply(*op, values).is_some_and(|truth| truth != *value)
        });
        let rule = |(op, args, values, _): (Op, &[Polynomial], Vec<Int>, Int)| {
            Ok(Rule::Congruence(
                op,
                args.to_vec(),
                values.into_iter().map(constant).collect::<Result<_>>()?,
            ))
        };
        wrong.map(rule).collect()
    }

    /// The model's value of a variable.
    pub fn value_of(&mut self, var: Var) -> Result<Option<Int>> {
        let name = self.facts.name(var)?;
        Ok(self.ground.value(&name))
    }
}
