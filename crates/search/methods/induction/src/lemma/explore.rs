//! Discovers lemmas by theory exploration: small formulas over the goal's own terms are enumerated, those that samples
//! falsify or that say nothing new are dropped, and the rest are kept if they can be derived by induction.
//!
//! | module | job |
//! |---|---|
//! | `quantity` | The terms to explore: by how much a comparison of the game holds, where the formula's equations do. |
//! | `literal` | What can be said of a quantity at two values of one argument. |
//! | `observed` | The samples. |
//! | `theory` | Enumerates the conjectures about one quantity, and knows which of them would be new. |
//! | `wording` | Turns a conjecture into a lemma. |

mod literal;
mod observed;
mod quantity;
mod theory;
mod wording;

use super::prover::Prover;
use crate::derivation::{Failure, Unproved};
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::InvariantTrees;
use observed::Observed;
use quantity::Quantity;
use theory::{Conjecture, Theory};
use wording::NamedQuantity;

/// The conjectures that may fail to be derived at one depth, before the exploration ends.
const MAX_FAILURES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Only where an operation on digits meets a multiple of one of its operands, which no derivation can handle without
    /// an induction. This is worth doing before any obligation is tried.
    Likely,
    /// Along every argument of every quantity, with more literals.
    Wide,
}

/// What has been explored for one proof, so that nothing is tried twice.
#[derive(Default)]
pub struct Explorer {
    subjects: Vec<Subject>,
}

struct Subject {
    named: NamedQuantity,
    /// One for each argument, once it has been varied.
    theories: Vec<Option<Theory>>,
}

impl Explorer {
    /// Gives the prover the lemmas that go with this invariant. Returns whether there are any new ones.
    pub fn explore(
        &mut self,
        prover: &mut Prover,
        invariant: &InvariantTrees,
        depth: Depth,
        fuel: &mut Fuel,
    ) -> Result<bool, Stop> {
        for quantity in quantity::of_invariant(prover.problem(), invariant, &mut prover.scope) {
            let mut known = self.subjects.iter().map(|old| &old.named.quantity);
            if !known.any(|old| old.agrees_with(&quantity, prover.problem())) {
                self.subjects.push(Subject::new(quantity));
            }
        }
        let mut trial = Trial {
            prover,
            fuel,
            failures: 0,
            has_found: false,
        };
        for Subject { named, theories } in &mut self.subjects {
            for (varied, theory) in theories.iter_mut().enumerate() {
                if depth == Depth::Likely && named.quantity.arguments[varied].scale.is_none() {
                    continue;
                }
                if theory.is_none() {
                    let setting = &trial.prover.setting;
                    let observed = Observed::new(&named.quantity, varied, setting, trial.fuel)?;
                    *theory = observed.map(|observed| Theory::new(observed, varied));
                }
                if let Some(theory) = theory {
                    trial.explore(named, theory, depth)?;
                }
            }
        }
        Ok(trial.has_found)
    }
}

impl Subject {
    fn new(quantity: Quantity) -> Subject {
        Subject {
            theories: quantity.arguments.iter().map(|_| None).collect(),
            named: NamedQuantity::new(quantity),
        }
    }
}

/// The attempts at conjectures at one depth.
struct Trial<'t, 'p> {
    prover: &'t mut Prover<'p>,
    fuel: &'t mut Fuel,
    failures: usize,
    has_found: bool,
}

impl Trial<'_, '_> {
    /// An induction may need to assume more than the goal does, so a conjecture that fails is tried in stronger forms.
    fn explore(
        &mut self,
        named: &mut NamedQuantity,
        theory: &mut Theory,
        depth: Depth,
    ) -> Result<(), Stop> {
        for conjecture in theory.conjectures(depth, self.fuel)? {
            if !theory.is_new(&conjecture) || self.derive(named, theory, &conjecture)? {
                continue;
            }
            for stronger in conjecture.strengthenings() {
                if theory.is_new(&stronger) && self.derive(named, theory, &stronger)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tries the conjecture on the widest domain where no sample falsifies it. Returns whether it is now a lemma.
    fn derive(
        &mut self,
        named: &mut NamedQuantity,
        theory: &mut Theory,
        conjecture: &Conjecture,
    ) -> Result<bool, Stop> {
        if self.failures == MAX_FAILURES {
            return Ok(false);
        }
        theory.note_attempt(conjecture);
        for domain in theory.domains_where_true(conjecture) {
            let lemma = named.lemma(conjecture, theory.varied(), domain, self.prover);
            let name = lemma.name.clone();
            match self.prover.guess(lemma, self.fuel) {
                Ok(()) => {
                    if conjecture.is_unit() {
                        self.prover.minor.insert(name);
                    }
                    theory.accept(conjecture);
                    self.has_found = true;
                    return Ok(true);
                }
                Err(Failure::Stop(stop)) => return Err(stop),
                Err(Failure::Unproved(
                    Unproved::False(_) | Unproved::NoWitness | Unproved::NoWitnessAt(_),
                )) => {}
                Err(Failure::Unproved(_)) => {
                    self.failures += 1;
                    break;
                }
            }
        }
        Ok(false)
    }
}
