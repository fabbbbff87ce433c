//! The conjectures about one quantity along one of its arguments.
//!
//! A conjecture is a clause of up to three literals that is to hold at any two values of the argument, or a pair of
//! literals that some value is to meet. It is new if arithmetic and the lemmas so far allow it to be false. To see that,
//! the quantity is taken for a function of which nothing else is known.

use super::Depth;
use super::literal::{Atom, Level, Literal, Place, Point};
use super::observed::{Domain, Observed, REACH};
use mexcert_problem::{Fuel, Stop};
use std::cmp::{Ordering, Reverse};

const MAX_LITERALS: usize = 3;
/// The fuel for holding one conjecture against the samples, most of which fail early.
const CONJECTURE_WORK: u64 = 4000;

#[derive(Clone, PartialEq)]
pub enum Conjecture {
    /// At any two values, one of the literals holds.
    Always(Vec<Literal>),
    /// There is a value at which all of them hold.
    Somewhere(Vec<Literal>),
}

impl Conjecture {
    /// Such a lemma is mostly a step towards others.
    pub fn is_unit(&self) -> bool {
        matches!(self, Conjecture::Always(literals) if literals.len() == 1)
    }

    fn holds_at(&self, point: &Point) -> bool {
        match self {
            Conjecture::Always(literals) => literals.iter().any(|each| each.holds_at(point)),
            Conjecture::Somewhere(literals) => literals.iter().all(|each| each.holds_at(point)),
        }
    }

    /// The clause with one of its bounds moved a little.
    pub fn strengthenings(&self) -> Vec<Conjecture> {
        let mut found = Vec::new();
        let Conjecture::Always(literals) = self else {
            return found;
        };
        for (index, literal) in literals.iter().enumerate() {
            for tighter in (1..REACH).filter_map(|distance| literal.tightened(distance)) {
                let mut stronger = literals.clone();
                stronger[index] = tighter;
                found.push(Conjecture::Always(stronger));
            }
        }
        found
    }
}

pub struct Theory {
    /// The place of the argument among those of the quantity.
    varied: usize,
    observed: Observed,
    /// The points that arithmetic and the lemmas so far allow.
    possible: Vec<Point>,
    attempted: Vec<Conjecture>,
}

impl Theory {
    pub fn new(observed: Observed, varied: usize) -> Theory {
        let scale = observed.largest_scale();
        let mut values: Vec<_> = (-REACH..=REACH)
            .flat_map(|near| [near, scale + near])
            .collect();
        values.sort_unstable();
        values.dedup();
        let mut possible = Vec::new();
        for &here in &values {
            for &there in &values {
                for order in [Ordering::Less, Ordering::Equal, Ordering::Greater] {
                    if order != Ordering::Equal || here == there {
                        possible.push(Point {
                            here,
                            there,
                            order,
                            scale,
                        });
                    }
                }
            }
        }
        Theory {
            varied,
            observed,
            possible,
            attempted: Vec::new(),
        }
    }

    pub fn varied(&self) -> usize {
        self.varied
    }

    /// Those that samples bear out: single literals, then clauses with the strongest first, then what is to exist.
    pub fn conjectures(&self, depth: Depth, fuel: &mut Fuel) -> Result<Vec<Conjecture>, Stop> {
        let units = about_one_value().into_iter();
        let mut all: Vec<Conjecture> = units.map(|only| Conjecture::Always(vec![only])).collect();

        let literals = about_two_values(depth);
        let mut clauses = Vec::new();
        for size in 2..=MAX_LITERALS {
            for clause in combinations(&literals, size) {
                fuel.burn(CONJECTURE_WORK)?;
                let clause = Conjecture::Always(clause);
                if self.excluded_by(&clause) > 0 && self.is_borne_out(&clause) {
                    clauses.push(clause);
                }
            }
        }
        clauses.sort_by_cached_key(|clause| Reverse(self.excluded_by(clause)));
        all.extend(clauses);

        let mut there = literals;
        there.retain(|literal| !literal.atom.mentions(Place::Here));
        all.extend(
            combinations(&there, 2)
                .into_iter()
                .map(Conjecture::Somewhere),
        );
        all.retain(|conjecture| self.is_borne_out(conjecture));
        Ok(all)
    }

    /// How many of the possible points it rules out.
    fn excluded_by(&self, conjecture: &Conjecture) -> usize {
        let excluded = self.possible.iter().filter(|at| !conjecture.holds_at(at));
        excluded.count()
    }

    /// Whether it says more than the lemmas so far, and something else than the conjectures that have been attempted.
    pub fn is_new(&self, conjecture: &Conjecture) -> bool {
        let is_alike = |other: &Conjecture| {
            let mut points = self.possible.iter();
            std::mem::discriminant(other) == std::mem::discriminant(conjecture)
                && points.all(|at| other.holds_at(at) == conjecture.holds_at(at))
        };
        let says_something = match conjecture {
            Conjecture::Always(_) => self.excluded_by(conjecture) > 0,
            // One bound alone is met by some extreme value, which the search for witnesses finds by itself.
            Conjecture::Somewhere(literals) => {
                let alone = |literal: &Literal| Conjecture::Somewhere(vec![*literal]);
                !literals.iter().any(|literal| is_alike(&alone(literal)))
            }
        };
        says_something && !self.attempted.iter().any(is_alike)
    }

    pub fn note_attempt(&mut self, conjecture: &Conjecture) {
        self.attempted.push(conjecture.clone());
    }

    pub fn accept(&mut self, lemma: &Conjecture) {
        if let Conjecture::Always(_) = lemma {
            let is_allowed = |at: &Point| lemma.holds_at(at) && lemma.holds_at(&at.swapped());
            self.possible.retain(is_allowed);
        }
    }

    /// Widest first. A single literal with exceptions would be true of the few samples by chance.
    pub fn domains_where_true(&self, conjecture: &Conjecture) -> Vec<Domain> {
        let mut domains = self.observed.domains().to_vec();
        if conjecture.is_unit() {
            domains = vec![Domain::EVERYWHERE];
        }
        domains.retain(|domain| self.is_true_in(conjecture, *domain));
        domains
    }

    fn is_borne_out(&self, conjecture: &Conjecture) -> bool {
        self.is_true_in(conjecture, self.observed.narrowest())
    }

    fn is_true_in(&self, conjecture: &Conjecture, domain: Domain) -> bool {
        let holds = |point| conjecture.holds_at(point);
        self.observed.runs(domain).all(|run| match conjecture {
            Conjecture::Always(_) => run.points.iter().all(holds),
            Conjecture::Somewhere(_) => run.points.iter().any(holds),
        })
    }
}

/// The parity of the quantity, its sign, and the values near a level that it may skip.
fn about_one_value() -> Vec<Literal> {
    let mut literals = Atom::IsEven(Place::Here).both_signs().to_vec();
    literals.extend(Atom::AtLeast(Place::Here, Level::ZERO).both_signs());
    for level in [Level::ZERO, Level::SCALE] {
        for offset in 1 - REACH..REACH {
            literals.push(Literal {
                atom: Atom::Equals(Place::Here, level.plus(offset)),
                is_positive: false,
            });
        }
    }
    literals
}

/// The comparisons that the goal itself makes, and at greater depth those of the two values with each other.
fn about_two_values(depth: Depth) -> Vec<Literal> {
    let mut atoms = vec![Atom::IsBefore];
    for place in [Place::There, Place::Here] {
        atoms.extend([Level::ZERO, Level::SCALE].map(|level| Atom::AtLeast(place, level)));
    }
    if depth == Depth::Wide {
        atoms.extend([Atom::IsSame, Atom::IsNotAbove]);
    }
    atoms.into_iter().flat_map(Atom::both_signs).collect()
}

/// The ways to choose so many literals with distinct atoms.
fn combinations(literals: &[Literal], size: usize) -> Vec<Vec<Literal>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let mut found = Vec::new();
    for (index, first) in literals.iter().enumerate() {
        for rest in combinations(&literals[index + 1..], size - 1) {
            if rest.iter().all(|other| other.atom != first.atom) {
                found.push([&[*first], &rest[..]].concat());
            }
        }
    }
    found
}
