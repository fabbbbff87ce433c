//! The case that a model stands for: the literals that make the facts true, their atoms, and the `all`s that have to
//! hold with them.
//!
//! One true part satisfies an `or`. The atoms of its other parts could have any values, so nothing is unfolded there.

use super::Seed;
use super::generations::{Generation, Generations};
use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use crate::derivation::normal_form::{Operator, shifted};
use crate::derivation::refutation::{Extent, Refutation, Relevant};
use mexcheck::proof::induction::{Application, AtomNumber, Formula, Monomial, Polynomial};
use mexcheck_language::arithmetic::Int;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The work of looking at one part of a fact, and at one atom.
const PART_WORK: u64 = 150;
const ATOM_WORK: u64 = 2000;

/// A fact, with the parts of each `or` in the order in which a case prefers them.
pub struct Assertion {
    whole: Part,
    generation: Generation,
}

enum Part {
    AtLeast(Rc<Polynomial>, Int),
    And(Vec<Part>),
    Or(Vec<Part>),
    /// The universal with this index.
    All(usize),
}

/// What it costs a case to rest on a part.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Burden {
    #[default]
    Variables,
    Applications(Generation),
    All,
}

impl Assertion {
    /// The `all`s of the formula are the universals from this index on.
    pub fn new(
        facts: &Facts,
        generations: &Generations,
        formula: &Formula,
        first_universal: usize,
        generation: Generation,
    ) -> Assertion {
        let mut ordering = Ordering {
            facts,
            generations,
            next_universal: first_universal,
        };
        let (_, whole) = ordering.part(formula);
        Assertion { whole, generation }
    }
}

struct Ordering<'o> {
    facts: &'o Facts<'o>,
    generations: &'o Generations,
    next_universal: usize,
}

impl Ordering<'_> {
    fn part(&mut self, formula: &Formula) -> (Burden, Part) {
        match formula {
            Formula::AtLeast { form, bound } => {
                (self.burden(form), Part::AtLeast(Rc::clone(form), *bound))
            }
            Formula::Quantified(_) => {
                self.next_universal += 1;
                (Burden::All, Part::All(self.next_universal - 1))
            }
            Formula::And(parts) => {
                let (burden, parts) = self.sorted(parts);
                (burden, Part::And(parts))
            }
            Formula::Or(parts) => {
                let (burden, parts) = self.sorted(parts);
                (burden, Part::Or(parts))
            }
        }
    }

    /// The greatest burden, and the parts from the lightest on.
    fn sorted(&mut self, formulas: &[Formula]) -> (Burden, Vec<Part>) {
        let mut parts: Vec<_> = formulas.iter().map(|each| self.part(each)).collect();
        parts.sort_by_key(|(burden, _)| *burden);
        let greatest = parts.last().map(|(burden, _)| *burden).unwrap_or_default();
        (greatest, parts.into_iter().map(|(_, part)| part).collect())
    }

    fn burden(&self, form: &Polynomial) -> Burden {
        let mut atoms = BTreeSet::new();
        self.facts.gather_atoms(form, &mut atoms);
        atoms.retain(|atom| self.facts.opaque(*atom).is_some());
        let generations = atoms
            .iter()
            .map(|atom| self.generations.of_atom(self.facts, *atom));
        generations
            .max()
            .map_or(Burden::Variables, Burden::Applications)
    }
}

/// `form >= bound`, which the model makes true.
#[derive(Clone)]
pub struct TrueLiteral {
    pub form: Rc<Polynomial>,
    pub bound: Int,
    /// That of its fact. One that only ties an atom to its meaning has none.
    pub generation: Option<Generation>,
}

impl TrueLiteral {
    /// The term that it says is at least 0.
    pub fn excess(&self) -> Result<Polynomial> {
        shifted(&self.form, -self.bound)
    }
}

/// The opaque atoms that have one operator and, in the model, the same arguments.
#[derive(Clone)]
pub struct Class {
    /// The one of the earliest generation comes first.
    pub atoms: Vec<AtomNumber>,
    pub generation: Generation,
    pub value: Int,
}

#[derive(Clone)]
pub struct Case {
    pub relevant: Relevant,
    pub literals: Vec<TrueLiteral>,
    pub products: BTreeSet<Monomial>,
    /// The indices of the `all`s that have to hold.
    pub universals: BTreeSet<usize>,
    /// By operator, and then by the values of the arguments.
    pub classes: BTreeMap<Operator, BTreeMap<Vec<Int>, Class>>,
    /// The `if`s whose test is true.
    true_tests: BTreeSet<AtomNumber>,
    /// What it took to find.
    pub work: u64,
}

impl Case {
    pub fn of(
        refutation: &Refutation,
        assertions: &[Assertion],
        seeds: &[Seed],
        generations: &Generations,
    ) -> Result<Case> {
        let mut walk = Walk {
            refutation,
            case: Case {
                relevant: Relevant::nothing(Extent::OneTruePart),
                literals: Vec::new(),
                products: BTreeSet::new(),
                universals: BTreeSet::new(),
                classes: BTreeMap::new(),
                true_tests: BTreeSet::new(),
                work: 0,
            },
        };
        for assertion in assertions {
            walk.part(&assertion.whole, assertion.generation);
        }
        for seed in seeds {
            walk.term(&seed.term);
        }
        walk.form_classes(generations);
        Ok(walk.case)
    }

    /// The term with each `if` outside the arguments of other atoms replaced by the branch that the case takes.
    pub fn without_ifs(&self, facts: &Facts, term: &Polynomial) -> Result<Polynomial> {
        let mut sum = Polynomial::default();
        for (monomial, &coefficient) in term.coefficients() {
            let mut product = Polynomial::constant(coefficient)?;
            for &atom in monomial {
                let factor = match facts.application(atom) {
                    Some(Application::If([_, yes, no])) if self.relevant.atoms.contains(&atom) => {
                        let is_true = self.true_tests.contains(&atom);
                        self.without_ifs(facts, if is_true { yes } else { no })?
                    }
                    _ => Polynomial::atom(atom),
                };
                product = product.times(&factor)?;
            }
            sum = sum.plus(1, &product)?;
        }
        Ok(sum)
    }

    pub fn class(&self, operator: Operator, arguments: &[Int]) -> Option<&Class> {
        self.classes.get(&operator)?.get(arguments)
    }

    pub fn classes_of(&self, operator: Operator) -> impl Iterator<Item = &Class> {
        let classes = self.classes.get(&operator);
        classes.into_iter().flat_map(BTreeMap::values)
    }
}

struct Walk<'w> {
    refutation: &'w Refutation<'w>,
    case: Case,
}

impl Walk<'_> {
    fn holds(&mut self, part: &Part) -> bool {
        self.case.work += PART_WORK;
        match part {
            Part::AtLeast(form, bound) => {
                let value = self.refutation.clauses.value(form);
                value.is_none_or(|value| value >= *bound)
            }
            Part::And(parts) => parts.iter().all(|part| self.holds(part)),
            Part::Or(parts) => parts.iter().any(|part| self.holds(part)),
            Part::All(_) => true,
        }
    }

    fn part(&mut self, part: &Part, generation: Generation) {
        self.case.work += PART_WORK;
        match part {
            Part::AtLeast(form, bound) => self.literal(form, *bound, Some(generation)),
            Part::And(parts) => {
                for part in parts {
                    self.part(part, generation);
                }
            }
            Part::Or(parts) => {
                if let Some(part) = parts.iter().find(|part| self.holds(part)) {
                    self.part(part, generation);
                }
            }
            Part::All(index) => {
                self.case.universals.insert(*index);
            }
        }
    }

    fn definition(&mut self, formula: &Formula) {
        let clauses = &self.refutation.clauses;
        match formula {
            Formula::AtLeast { form, bound } => self.literal(form, *bound, None),
            Formula::And(parts) => parts.iter().for_each(|part| self.definition(part)),
            Formula::Or(parts) => {
                if let Some(part) = parts.iter().find(|part| clauses.violated(part).is_none()) {
                    self.definition(part);
                }
            }
            Formula::Quantified(_) => {}
        }
    }

    fn literal(&mut self, form: &Rc<Polynomial>, bound: Int, generation: Option<Generation>) {
        let known = self.case.relevant.bounds.get(form);
        if known.is_some_and(|bounds| bounds.contains(&bound)) {
            return;
        }
        self.case.relevant.add_bound(Polynomial::clone(form), bound);
        self.case.literals.push(TrueLiteral {
            form: Rc::clone(form),
            bound,
            generation,
        });
        self.term(form);
    }

    fn term(&mut self, term: &Polynomial) {
        for monomial in term.coefficients().keys() {
            if monomial.len() > 1 {
                self.case.products.insert(monomial.clone());
            }
            for &atom in monomial {
                if self.case.relevant.atoms.insert(atom) {
                    self.atom(atom);
                }
            }
        }
    }

    /// The definition of an `if` leads to its test, and to the one branch that counts.
    fn atom(&mut self, atom: AtomNumber) {
        self.case.work += ATOM_WORK;
        let refutation = self.refutation;
        match refutation.facts.application(atom) {
            None => {}
            Some(Application::If([test, ..])) => {
                let is_true = refutation.clauses.value(test).is_some_and(|test| test >= 0);
                if is_true {
                    self.case.true_tests.insert(atom);
                }
            }
            Some(application) => {
                for argument in application.arguments() {
                    self.term(argument);
                }
            }
        }
        if let Some(fact) = refutation.definition_of(atom) {
            self.definition(&refutation.facts.formula(fact));
        }
    }

    fn form_classes(&mut self, generations: &Generations) {
        let Refutation { facts, clauses, .. } = self.refutation;
        let mut atoms: Vec<AtomNumber> = self.case.relevant.atoms.iter().copied().collect();
        atoms.sort_by_cached_key(|atom| generations.of_atom(facts, *atom));
        for atom in atoms {
            if let Some(application) = facts.opaque(atom)
                && let Some(arguments) = clauses.values(application.arguments())
                && let Some(value) = clauses.monomial_value(&[atom])
            {
                let classes = self.case.classes.entry(Operator::of(application));
                let class = classes.or_default().entry(arguments).or_insert(Class {
                    atoms: Vec::new(),
                    generation: generations.of_atom(facts, atom),
                    value,
                });
                class.atoms.push(atom);
            }
        }
    }
}
