//! A given predicate whose automaton comes out of the proof itself.

use super::Planner;
use mexcert_problem::Stop;
use mexcheck::proof::automata::Step;
use mexcheck::proof::automata::automaton::Automaton;
use mexcheck::proof::automata::formula::{Formula, Node};
use rustc_hash::FxHashSet;

impl Planner<'_> {
    /// The condition with this index says, among other things, that the predicate agrees with some formula. This builds
    /// the automaton of that formula, and from then on runs it for each call of the predicate.
    ///
    /// The numbers of formulas do not depend on the automaton that was given, so the steps suit this one as well.
    pub fn define_given(&mut self, index: usize, number: usize) -> Result<Option<Automaton>, Stop> {
        let nodes = self.nodes_within(self.failures[index]);
        let tracks_of_call = |formula: Formula| match self.steps.formulas.node(formula) {
            Node::Given(called, tracks) if *called == number => Some(tracks.clone()),
            _ => None,
        };
        let calls = nodes.iter();
        let calls = Vec::from_iter(calls.filter_map(|node| Some((*node, tracks_of_call(*node)?))));
        let definition = nodes
            .iter()
            .find_map(|node| match *self.steps.formulas.node(*node) {
                Node::Iff(call, meaning) => Some((tracks_of_call(call)?, meaning)),
                _ => None,
            });
        let Some((arguments, meaning)) = definition else {
            return Ok(None);
        };
        self.give_step(meaning, &arguments)?;
        let automaton = Automaton::clone(&self.steps.relation(meaning).automaton);
        for (formula, tracks) in calls {
            let as_step = Step {
                formula,
                tracks,
                automaton: automaton.clone(),
                shadows: Vec::new(),
            };
            self.steps.formulas.record(formula, &as_step);
        }
        Ok(Some(automaton))
    }

    /// The nodes that the formula is made of, down to its quantifiers.
    fn nodes_within(&self, formula: Formula) -> Vec<Formula> {
        let mut nodes = Vec::new();
        let mut met = FxHashSet::default();
        let mut pending = vec![formula];
        while let Some(node) = pending.pop().map(Formula::unnegated) {
            if met.insert(node) {
                nodes.push(node);
                pending.extend(self.steps.operands(node));
            }
        }
        nodes
    }
}
