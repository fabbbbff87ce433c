//! Picks the formulas that get a step in the proof, and builds their automata.
//!
//! The checker runs the parts of a formula side by side, which costs nothing in the certificate and lets one part cut
//! another short. So a formula gets an automaton only where it must (an `exists`, its body, a comparison that reads
//! the track of a term), or where running its parts side by side has turned out dear.

use crate::explore::{Machine, explore, nothing, size};
use crate::least::least;
use crate::minimise::minimise;
use crate::product::Lockstep;
use crate::project::project;
use crate::shadow::shadows;
use mexcert_problem::{Fuel, Stop, in_time_within};
use mexcheck::Limits;
use mexcheck_language::arithmetic::Int;
use mexcheck::automata::Step;
use mexcheck::automata::automaton::{Automaton, NEVER, State};
use mexcheck::automata::formula::{FALSE, Formula, Formulas, Node, Track};
use mexcheck::automata::primitive::Numeration;
use mexcheck::automata::product::Product;
use mexcheck_language::budget::Budget;
use mexcheck::language::Expr;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// Fuel for each step of the checker's budget.
const FUEL_PER_STEP: u64 = 4;
/// The fuel runs out at least this many steps before the budget does, so that it is the fuel that stops a search.
const MARGIN: u64 = 1 << 20;
/// What the checker's own routines may take while the search uses them. They do not look at the clock.
const MAX_STEPS: u64 = 1 << 30;
const MAX_BYTES: u64 = 384 << 20;
/// The most transitions in a proof. More would not fit in a certificate.
const MAX_TRANSITIONS: usize = 8_000_000;
/// The most states in the checker's walks, which keeps them within its memory. They are paid for in advance.
const MAX_WALKED: usize = 12_000_000;
const FUEL_PER_WALKED: u64 = 100;
/// A product is dear if it has this many times the states of its parts, and `SLACK` more.
const GROWTH: usize = 8;
const SLACK: usize = 400;
/// The allowance grows by turns, since it is not known whether the whole or its parts are the cheaper to build.
const SCALES: [usize; 4] = [1, 8, 64, 512];
/// A product with more parts than this is dear whatever its states, since each of them is long.
const MAX_PARTS: usize = 100;

/// Gives the work the budget for a planner that has this fuel. It may be begun several times, and pays for the last.
pub fn with_budget<T>(
    fuel: &mut Fuel,
    mut work: impl FnMut(&Budget, &mut Fuel) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let mut limits = Limits::default();
    (limits.work, limits.memory) = (
        (fuel.left() / FUEL_PER_STEP + MARGIN).min(MAX_STEPS),
        MAX_BYTES,
    );
    let before = fuel.clone();
    in_time_within(limits, before.deadline(), |budget| {
        fuel.clone_from(&before);
        work(budget, fuel)
    })?
}

fn stop(error: mexcheck::Error) -> Stop {
    match error.rule() {
        "work-limit" | "memory-limit" => {
            Stop::Unsuitable("the formula has too many cases or states".into())
        }
        _ => Stop::unsuitable(error),
    }
}

/// A minimal automaton, and the number of states that the checker's walk will meet.
struct Built {
    tracks: Vec<Track>,
    automaton: Automaton,
    walked: usize,
}

pub struct Planner<'a> {
    formulas: Formulas<'a>,
    fuel: &'a mut Fuel,
    radix: u32,
    pub steps: Vec<Step>,
    transitions: usize,
    walked: usize,
    /// The formulas that have a step.
    shown: FxHashSet<Formula>,
    /// The nodes that have been through `prepare`.
    prepared: FxHashSet<Formula>,
    /// The greatest scale at which `shrink` has been at each node.
    shrunk: FxHashMap<Formula, usize>,
}

impl<'a> Planner<'a> {
    /// Also returns, for each condition, the formula that says that it fails.
    pub fn new(
        numeration: Numeration,
        given: &'a [(String, Automaton)],
        conditions: &[Expr],
        budget: &'a Budget,
        fuel: &'a mut Fuel,
    ) -> Result<(Self, Vec<Formula>), Stop> {
        let mut formulas = Formulas::new(numeration, given, budget).map_err(stop)?;
        let failures: Result<Vec<_>, _> = conditions
            .iter()
            .map(|condition| formulas.failure(condition))
            .collect();
        let listed: usize = formulas
            .automata
            .values()
            .map(|(_, automaton)| size(automaton, numeration.radix()))
            .sum();
        fuel.burn(FUEL_PER_STEP * budget.spent() + FUEL_PER_WALKED * listed as u64)?;
        let (prepared, shrunk) = Default::default();
        let (radix, steps, shown) = (numeration.radix(), Vec::new(), FxHashSet::default());
        let planner = Planner {
            formulas,
            fuel,
            radix,
            steps,
            transitions: 0,
            walked: 0,
            shown,
            prepared,
            shrunk,
        };
        Ok((planner, failures.map_err(stop)?))
    }

    /// The least values that make the formula true, on the first tracks: those that pass the test.
    pub fn example(
        &mut self,
        formula: Formula,
        wanted: fn(&Track) -> bool,
    ) -> Result<Option<BTreeMap<Track, Int>>, Stop> {
        self.show(formula, &[])?;
        let (tracks, automaton) = &self.formulas.automata[&formula];
        if automaton.start == NEVER {
            return Ok(None);
        }
        let values = least(
            automaton,
            tracks.partition_point(wanted),
            self.formulas.numeration,
            self.fuel,
        )?;
        Ok(Some(tracks.iter().copied().zip(values).collect()))
    }

    /// Gives the formula a step that reads these tracks too.
    fn show(&mut self, formula: Formula, also: &[Track]) -> Result<(), Stop> {
        let reads = |(tracks, _): &(Vec<Track>, _)| also.iter().all(|track| tracks.contains(track));
        if self.shown.contains(&formula) && reads(&self.formulas.automata[&formula]) {
            return Ok(());
        }
        if self.terms(formula).is_some() {
            if let Some(condition) = self.guard(formula) {
                self.prepare(condition)?;
            }
        } else {
            self.prepare(formula)?;
            for scale in SCALES {
                match self.allowance(formula) {
                    0 if scale > 1 => break,
                    0 => {}
                    cap => {
                        if let Some(built) = self.build(formula, also, scale * cap)? {
                            return self.equivalence(formula, built);
                        }
                    }
                }
                self.operands(formula)
                    .into_iter()
                    .try_for_each(|operand| self.shrink(operand, scale))?;
            }
        }
        let built = self
            .build(formula, also, usize::MAX)?
            .expect("there is no cap");
        self.equivalence(formula, built)
    }

    fn has_step(&self, formula: Formula) -> bool {
        self.shown.contains(&formula) || self.shown.contains(&!formula)
    }

    /// The formulas that a product runs in place of this one.
    fn operands(&self, formula: Formula) -> Vec<Formula> {
        match self.formulas.node(formula).0 {
            &Node::And(left, right) | &Node::Iff(left, right) if !self.has_step(formula) => {
                vec![left, right]
            }
            _ => vec![],
        }
    }

    /// The condition before a given predicate. The two go together, since its automaton means nothing on negative
    /// terms.
    fn guard(&self, formula: Formula) -> Option<Formula> {
        let &Node::And(left, right) = self.formulas.node(formula).0 else {
            return None;
        };
        matches!(self.formulas.node(right), (Node::Given(..), false)).then_some(left)
    }

    /// The tracks of terms, if there are any, that an atom reads, or each atom of an equation or the like.
    fn terms(&self, formula: Formula) -> Option<&[Track]> {
        match self.formulas.node(formula).0 {
            _ if self.has_step(formula) => None,
            Node::Atom(_, tracks) | Node::Given(_, tracks) => {
                Some(&tracks[tracks.partition_point(is_variable)..])
                    .filter(|terms| !terms.is_empty())
            }
            &Node::And(_, right) if self.guard(formula).is_some() => self.terms(right),
            &Node::And(left, right) => self
                .terms(left)
                .filter(|&terms| Some(terms) == self.terms(right)),
            _ => None,
        }
    }

    /// Gives steps to enough of the formula's parts that its product reads variables only.
    fn prepare(&mut self, formula: Formula) -> Result<(), Stop> {
        if !self.prepared.insert(formula.max(!formula)) || self.has_step(formula) {
            return Ok(());
        }
        match self.formulas.node(formula) {
            (&Node::Exists(witness, body), negated) => {
                self.exists(if negated { !formula } else { formula }, witness, body)
            }
            _ if self.terms(formula).is_some() => self.show(formula, &[]),
            _ => self
                .operands(formula)
                .into_iter()
                .try_for_each(|operand| self.prepare(operand)),
        }
    }

    fn exists(&mut self, formula: Formula, witness: Track, body: Formula) -> Result<(), Stop> {
        // A projection keeps at least one track, if only an idle one. Only false does not read its witness, and it may
        // be the body at several depths.
        let least_tracks = [Track::Free(0), witness];
        if body == FALSE {
            self.record(
                body,
                least_tracks.to_vec(),
                nothing(least_tracks.len()),
                Vec::new(),
            )?;
        }
        self.show(body, &[])?;
        if self.formulas.automata[&body].0.len() == 1 {
            self.show(body, &least_tracks)?;
        }
        let (tracks, automaton) = &self.formulas.automata[&body];
        let tracks = tracks[..tracks.len() - 1].to_vec();
        let (automaton, shadows) = shadows(automaton, self.radix, self.fuel)?;
        self.record(formula, tracks, automaton, shadows)?;
        // False may be an operand of an `iff`, which must not come to read this witness.
        if body == FALSE {
            self.record(body, Vec::new(), nothing(0), Vec::new())
        } else {
            Ok(())
        }
    }

    /// The states that a product may have before it counts as dear: none if it has too many parts.
    fn allowance(&self, formula: Formula) -> usize {
        let (mut pending, mut states) = (vec![formula], 0);
        for _ in 0..MAX_PARTS {
            let Some(part) = pending.pop() else {
                return GROWTH * states + SLACK;
            };
            let known = self
                .formulas
                .automata
                .get(&part)
                .or_else(|| self.formulas.automata.get(&!part));
            states += known.map_or(0, |(_, automaton)| size(automaton, self.radix));
            pending.extend(self.operands(part));
        }
        0
    }

    /// From the atoms up, gives a step to each part whose product is within so many times its allowance and minimises
    /// to much less.
    fn shrink(&mut self, formula: Formula, scale: usize) -> Result<(), Stop> {
        let (operands, node) = (self.operands(formula), formula.max(!formula));
        if operands.is_empty() || self.shrunk.get(&node).is_some_and(|&tried| tried >= scale) {
            return Ok(());
        }
        operands
            .into_iter()
            .try_for_each(|operand| self.shrink(operand, scale))?;
        let cap = self.allowance(formula);
        let built = self.build(
            formula,
            &[],
            if cap == 0 { usize::MAX } else { scale * cap },
        )?;
        self.shrunk
            .insert(node, if built.is_some() { usize::MAX } else { scale });
        match built {
            Some(built)
                if cap == 0 || 3 * size(&built.automaton, self.radix) < 2 * built.walked =>
            {
                self.equivalence(formula, built)
            }
            _ => Ok(()),
        }
    }

    fn build(
        &mut self,
        formula: Formula,
        also: &[Track],
        cap: usize,
    ) -> Result<Option<Built>, Stop> {
        let (radix, spent) = (self.radix, self.formulas.budget.spent());
        let read = Product::new(&self.formulas, formula)
            .map_err(stop)?
            .readers
            .into_keys();
        let tracks = Vec::from_iter(
            read.filter(is_variable)
                .chain(also.iter().copied())
                .collect::<BTreeSet<_>>(),
        );
        let numerals = self.formulas.numerals(&tracks).map_err(stop)?;
        let meant = self.formulas.all(&[numerals, formula]).map_err(stop)?;
        let product = Lockstep::new(Product::new(&self.formulas, meant).map_err(stop)?, &tracks);
        let starts = product.starts(self.fuel)?;
        self.fuel
            .burn(20_000 + FUEL_PER_STEP * (self.formulas.budget.spent() - spent))?;
        let Some(graph) = explore(&product, radix, &starts, cap, self.fuel)? else {
            return Ok(None);
        };
        let mut walked = size(&graph.automaton, radix);
        if graph.is_empty() {
            return Ok(Some(Built {
                automaton: nothing(tracks.len()),
                tracks,
                walked,
            }));
        }
        let mut graph = minimise(&graph, radix, self.fuel)?;
        if tracks.len() < product.layers() {
            let subsets = project(
                &graph.automaton,
                &graph.starts,
                radix,
                tracks.len(),
                self.fuel,
            )?;
            // The checker meets each member of each subset on its own, and has not merged them.
            walked = walked.saturating_mul(subsets.length) / size(&graph.automaton, radix).max(1)
                + walked;
            graph = minimise(&subsets, radix, self.fuel)?;
        }
        Ok(Some(Built {
            tracks,
            automaton: graph.started(),
            walked,
        }))
    }

    fn equivalence(&mut self, formula: Formula, built: Built) -> Result<(), Stop> {
        self.fuel.burn(FUEL_PER_WALKED * built.walked as u64)?;
        self.walked += built.walked;
        if self.walked > MAX_WALKED {
            return Err(Stop::Unsuitable(format!(
                "the checker would have to walk over {MAX_WALKED} states"
            )));
        }
        self.record(formula, built.tracks, built.automaton, Vec::new())
    }

    fn record(
        &mut self,
        formula: Formula,
        tracks: Vec<Track>,
        automaton: Automaton,
        shadows: Vec<Vec<State>>,
    ) -> Result<(), Stop> {
        self.transitions += automaton
            .layers
            .iter()
            .chain(&shadows)
            .map(Vec::len)
            .sum::<usize>();
        if self.transitions > MAX_TRANSITIONS {
            return Err(Stop::Unsuitable(format!(
                "the automata have more than {MAX_TRANSITIONS} transitions"
            )));
        }
        self.shown.insert(formula);
        self.shown.remove(&!formula);
        let step = Step {
            formula,
            tracks,
            automaton,
            shadows,
        };
        self.formulas.record(formula, &step);
        self.steps.push(step);
        Ok(())
    }
}

fn is_variable(track: &Track) -> bool {
    !matches!(track, Track::Term(_))
}
