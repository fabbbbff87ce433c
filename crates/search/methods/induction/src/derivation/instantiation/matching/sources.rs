//! Where the terms for a variable come from. The less evident the source, the more it adds to the cost of the instance.

use super::Matcher;
use super::choice::{Choice, Value};
use super::terms::CaseTerm;
use crate::derivation::failure::Result;
use crate::derivation::instantiation::generations::Generation;
use crate::derivation::instantiation::universal::{Origin, Trigger, VariableSet};
use crate::derivation::normal_form::{Operator, linear_atoms, shifted};
use mexcheck::proof::induction::Polynomial;
use mexcheck_language::arithmetic::Binary;
use std::collections::BTreeSet;

/// The ends and members of a range cost more if there are more than so many.
const FEW_EDGES: usize = 8;

/// What the sources cost for one variable. Those that are absent are not tried.
#[derive(Default)]
struct Costs {
    advised: Option<Generation>,
    edge: Option<Generation>,
    /// The end of its range, moved by a variable of the goal.
    moved_edge: Option<Generation>,
    /// The variable of the goal, and the obtained ones, that have its name.
    namesake: Option<Generation>,
    /// A value of an operator that the variable is compared with.
    compared: Option<Generation>,
    /// Any term of the case, whose own cost comes on top.
    any: Option<Generation>,
}

impl Matcher<'_, '_> {
    /// The open variable that there is most to go by for.
    pub(super) fn next_variable(&self, choice: &Choice) -> Option<usize> {
        let universal = self.universal;
        let open = universal.own_variables() & !choice.chosen;
        let mut alone_in_argument: VariableSet = 0;
        let mut in_trigger: VariableSet = 0;
        for trigger in &universal.triggers {
            in_trigger |= trigger.variables;
            for argument in self.facts.arguments(trigger.atom) {
                let unchosen = self.unchosen(argument, choice);
                if unchosen.is_power_of_two() {
                    alone_in_argument |= unchosen;
                }
            }
        }
        let preferred = [open & alone_in_argument, open & in_trigger, open];
        let set = preferred.into_iter().find(|set| *set != 0)?;
        Some(set.trailing_zeros() as usize)
    }

    /// The ways to go on with a choice that give this variable a term.
    pub(super) fn choices_for(&mut self, variable: usize, choice: &Choice) -> Result<Vec<Choice>> {
        let universal = self.universal;
        let mut found = Vec::new();
        let mut has_trigger = false;
        for trigger in &universal.triggers {
            if trigger.variables >> variable & 1 == 1 {
                has_trigger |= self.can_solve(trigger, variable, choice);
                self.match_trigger(trigger, choice, &mut found)?;
            }
        }
        found.retain(|longer| longer.chosen >> variable & 1 == 1);

        let costs = self.costs(has_trigger);
        let terms = self.terms;
        self.add_terms(variable, choice, &terms.advised, costs.advised, &mut found);
        self.add_edges(variable, choice, &costs, &mut found)?;
        self.add_namesake(variable, choice, costs.namesake, &mut found)?;
        for operator in self.compared_operators(variable, choice) {
            let values = terms.by_operator.get(&operator);
            let values = values.map(Vec::as_slice).unwrap_or_default();
            self.add_terms(variable, choice, values, costs.compared, &mut found);
        }
        self.add_terms(variable, choice, &terms.all, costs.any, &mut found);
        Ok(found)
    }

    /// Whether some argument of the trigger has the variable outside every other opaque atom, and no other open one
    /// of the universal's own.
    fn can_solve(&self, trigger: &Trigger, variable: usize, choice: &Choice) -> bool {
        let own = self.universal.own_variables();
        let mut arguments = self.facts.arguments(trigger.atom).iter();
        arguments.any(|argument| self.unchosen(argument, choice) & own == 1 << variable)
    }

    fn costs(&self, has_trigger: bool) -> Costs {
        let unless_triggered = |cost| (!has_trigger).then_some(cost);
        let penalty = Generation::from(has_trigger);
        let is_of_goal = self.universal.generation == 0;
        match self.universal.origin {
            _ if self.universal.is_about_folds => Costs::default(),
            _ if self.universal.is_about_new_lists => Costs {
                advised: Some(0),
                compared: Some(1),
                namesake: Some(3),
                edge: Some(4),
                any: Some(4),
                moved_edge: None,
            },
            _ if self.terms.only_evident => Costs {
                advised: Some(0),
                namesake: Some(penalty),
                edge: unless_triggered(2),
                any: unless_triggered(2),
                ..Costs::default()
            },
            Origin::Fact { .. } => Costs {
                advised: Some(0),
                edge: Some(1),
                moved_edge: Some(if is_of_goal { 2 } else { 3 }),
                namesake: Some(penalty),
                compared: Some(penalty + 1),
                any: Some(penalty + 1),
            },
            Origin::Hypothesis => Costs {
                advised: Some(1),
                edge: unless_triggered(1),
                moved_edge: None,
                namesake: Some(penalty),
                compared: unless_triggered(1),
                any: Some(2 * penalty + 1),
            },
            Origin::Lemma(_) => Costs {
                advised: Some(1),
                edge: Some(2 * penalty + 1),
                moved_edge: None,
                namesake: Some(2 * penalty),
                compared: unless_triggered(1),
                any: Some(3 * penalty + 1),
            },
            Origin::Definition(_) => Costs {
                any: unless_triggered(1),
                ..Costs::default()
            },
        }
    }

    fn is_affordable(&self, choice: &Choice) -> bool {
        choice.cost() < self.violated_below
    }

    fn match_trigger(
        &mut self,
        trigger: &Trigger,
        choice: &Choice,
        found: &mut Vec<Choice>,
    ) -> Result<()> {
        let Some(pattern) = self.facts.shared_application(trigger.atom) else {
            return Ok(());
        };
        let case = self.case;
        for class in case.classes_of(trigger.operator) {
            let charged = choice.charged(class.generation, trigger.cost);
            if self.is_affordable(&charged)
                && let Some(target) = self.facts.shared_application(class.atoms[0])
            {
                let pairs = pattern.arguments().iter().zip(target.arguments());
                let pairs: Vec<[&Polynomial; 2]> = pairs.map(<[_; 2]>::from).collect();
                self.match_arguments(&pairs, charged, found)?;
            }
        }
        Ok(())
    }

    fn add_terms(
        &mut self,
        variable: usize,
        choice: &Choice,
        terms: &[CaseTerm],
        cost: Option<Generation>,
        found: &mut Vec<Choice>,
    ) {
        let Some(cost) = cost else {
            return;
        };
        for term in terms {
            let charged = choice.charged(term.generation, cost + term.cost);
            if self.is_affordable(&charged) {
                found.push(charged.with(variable, term.term.clone(), Value::Known(term.value)));
            }
        }
    }

    /// The ends and the members of its range, and wherever else an inequality just fails.
    fn add_edges(
        &mut self,
        variable: usize,
        choice: &Choice,
        costs: &Costs,
        found: &mut Vec<Choice>,
    ) -> Result<()> {
        let Some(cost) = costs.edge else {
            return Ok(());
        };
        if !self.is_affordable(&choice.charged(0, cost)) {
            return Ok(());
        }
        let universal = self.universal;
        let mut seen = BTreeSet::new();
        let mut at_edges = Vec::new();
        for edge in &universal.edges {
            if self.unchosen(edge, choice) == 1 << variable
                && let Some(solved) = self.solve_edge(edge, choice)?
                && seen.insert(solved.term(variable).cloned())
            {
                at_edges.push(solved);
            }
        }
        let crowding = Generation::from(at_edges.len() > FEW_EDGES);
        for solved in &at_edges {
            found.push(solved.charged(0, cost + crowding));
            if let Some(moved_cost) = costs.moved_edge
                && let Some(end) = solved.term(variable)
                && self.is_affordable(&solved.charged(0, moved_cost + crowding))
            {
                let terms = self.terms;
                for step in &terms.steps {
                    for sign in [1, -1] {
                        let charged = solved.charged(0, moved_cost + crowding);
                        let moved = end.clone().plus(sign, step)?;
                        found.push(self.choose(charged, variable, moved)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// The variable of the goal that has its name and, for the hypothesis, the usual smaller values.
    fn add_namesake(
        &mut self,
        variable: usize,
        choice: &Choice,
        cost: Option<Generation>,
        found: &mut Vec<Choice>,
    ) -> Result<()> {
        let described = &self.universal.variables[variable];
        let terms = self.terms;
        if let Some(obtained) = terms.by_name.get(&described.stem) {
            self.add_terms(variable, choice, obtained, cost, found);
        }
        let (Some(namesake), Some(cost)) = (&described.namesake, cost) else {
            return Ok(());
        };
        found.push(self.choose(choice.charged(0, cost), variable, namesake.clone())?);
        if described.is_measured {
            let previous = shifted(namesake, -1)?;
            found.push(self.choose(choice.charged(0, cost), variable, previous)?);
            let two = Polynomial::constant(2)?;
            let half = self.facts.apply(Binary::Div, namesake, &two)?;
            found.push(self.choose(choice.charged(0, cost + 3), variable, half)?);
        }
        Ok(())
    }

    /// The operators of the atoms that stand beside the variable in an inequality, and have open variables of their own.
    fn compared_operators(&self, variable: usize, choice: &Choice) -> BTreeSet<Operator> {
        let own_atom = self.universal.variables[variable].atom;
        let mut operators = BTreeSet::new();
        for edge in &self.universal.edges {
            if !linear_atoms(edge).any(|(atom, _)| atom == own_atom) {
                continue;
            }
            for (atom, _) in linear_atoms(edge) {
                if self.universal.variables_of_atom(atom) & !choice.chosen != 0 {
                    operators.extend(self.facts.opaque(atom).map(Operator::of));
                }
            }
        }
        operators
    }
}
