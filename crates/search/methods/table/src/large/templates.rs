//! Reverses a move: given where it leads, from where can it come?
//!
//! The unknowns are the coordinates of the start and the choices. Equations that say where the move leads are solved
//! for as many as they can be, with a case for each branch of a `min`, `max` or `if`. The rest get ranges.

use super::equations::Equations;
use super::ranges::ranges;
use super::stride::{Walked, stride};
use crate::bounds::enter_range;
use mexcert_notation::{print_term, print_tuple};
use mexcert_problem::linear::{difference, simplify};
use mexcheck::evidence::large_table::{Template, TupleBox};
use mexcheck_language::game::{Game, Move};
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::meaning::Scope;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Range, Term, Values, Var};
use mexcheck_language::walk::Walk;
use std::num::NonZeroU32;

/// The most cases for one move, and the largest formula in one.
const MAX_CASES: usize = 1024;
const MAX_SIZE: u64 = 4000;

/// The work on one move.
struct Reversal<'a> {
    game: &'a Game,
    game_move: &'a Move,
    move_number: usize,
    tuple_box: &'a TupleBox,
    /// The coordinates stand for where the move leads. The unknowns are added to both.
    scope: Scope,
    bounds: Bounds,
}

/// Puts numbers for the parameters, and unknowns for the coordinates and the choices.
#[derive(Default)]
struct Renaming {
    old: Vec<Var>,
    new: Vec<Term>,
}

impl Renaming {
    fn add(&mut self, old: Var, new: Term) {
        self.old.push(old);
        self.new.push(new);
    }

    fn apply<T: Walk>(&self, formula: &T) -> T {
        simplify(&formula.substitute(&self.old, &self.new))
    }
}

/// Templates that give every move within the box. `bounds` has an interval for each variable of the statement.
pub fn templates(
    statement: &Statement,
    bounds: &Bounds,
    tuple_box: &TupleBox,
) -> Option<Vec<Template>> {
    let game = &statement.game;
    let mut found = Vec::new();
    for (index, game_move) in game.moves.iter().enumerate() {
        let mut reversal = Reversal {
            game,
            game_move,
            move_number: index + 1,
            tuple_box,
            scope: statement.scope.clone(),
            bounds: bounds.clone(),
        };
        reversal.scope.show(&game.coordinates).ok()?;
        found.extend(reversal.templates()?);
    }
    Some(found)
}

impl Reversal<'_> {
    fn templates(&mut self) -> Option<Vec<Template>> {
        let mut found = Vec::new();
        let mut open = self.first_cases()?;
        let mut steps = 0;
        while let Some(mut case) = open.pop() {
            steps += 1;
            if steps > 4 * MAX_CASES || case.largest_size() > MAX_SIZE {
                return None;
            }
            if self.cannot_arise(&case) {
                continue;
            }
            if case.solve_one() {
                open.push(case);
            } else if let Some([first, second]) = case.split() {
                open.extend([second, first]);
            } else {
                found.push(self.template(&case)?);
            }
        }
        Some(found)
    }

    fn cannot_arise(&mut self, case: &Equations) -> bool {
        case.facts
            .iter()
            .any(|fact| self.bounds.truth(fact) == Some(Truth::Never))
    }

    /// A new variable, named after another. That may be an entry of a list, and a name has no brackets.
    fn unknown(&mut self, like: Var, interval: Interval) -> Option<Var> {
        let stem = self.scope.name(like).replace(['[', ']'], "_");
        let var = (0..1000).find_map(|number| self.scope.bind(&format!("{stem}{number}")).ok())?;
        self.bounds.set(var, interval);
        Some(var)
    }

    /// The cases to start from: one for each way to choose from the move's sets.
    fn first_cases(&mut self) -> Option<Vec<Equations>> {
        let mut renaming = Renaming::default();
        for var in &self.game.params {
            renaming.add(*var, Term::number(self.bounds.get(*var)?.low?));
        }
        let mut start = Vec::new();
        for var in &self.game.coordinates {
            let unknown = self.unknown(*var, self.bounds.get(*var)?)?;
            renaming.add(*var, Term::var(unknown));
            start.push(unknown);
        }
        let mut choices = Vec::new();
        for range in &self.game_move.ranges {
            let interval = enter_range(&mut self.bounds, range);
            let unknown = self.unknown(range.var, interval)?;
            renaming.add(range.var, Term::var(unknown));
            choices.push(unknown);
        }

        let mut unknowns = choices.clone();
        unknowns.extend(self.tuple_box.axes().iter().map(|axis| start[*axis]));
        let mut zeros = Vec::new();
        for (result, var) in self.game_move.parts[0].iter().zip(&self.game.coordinates) {
            zeros.push(difference(&renaming.apply(result), &Term::var(*var), 0));
        }
        let general_case = Equations {
            unknowns,
            values: Term::vars(&[start, choices.clone()].concat()),
            zeros,
            facts: self
                .facts()
                .iter()
                .map(|fact| renaming.apply(fact))
                .collect(),
        };
        self.choose_from_sets(general_case, &choices, &renaming)
    }

    /// What holds of a start in the box and of legal choices there, apart from those from sets.
    fn facts(&self) -> Vec<Condition> {
        let mut facts = Vec::new();
        for (var, side) in self.game.coordinates.iter().zip(self.tuple_box.sides()) {
            facts.push(Term::number(0).at_most(&Term::var(*var)));
            facts.push(Term::var(*var).at_most(&Term::number(side - 1)));
        }
        for range in &self.game_move.ranges {
            if matches!(range.values, Values::Between(..)) {
                facts.push(range.contains(&Term::var(range.var)));
            }
        }
        facts.push(self.game.position.clone());
        facts.push(self.game_move.condition.clone());
        facts
    }

    fn choose_from_sets(
        &self,
        general_case: Equations,
        choices: &[Var],
        renaming: &Renaming,
    ) -> Option<Vec<Equations>> {
        let mut cases = vec![general_case];
        // A member may mention an earlier choice, so the later sets go first.
        for (range, choice) in self.game_move.ranges.iter().zip(choices).rev() {
            let Values::Among(members) = &range.values else {
                continue;
            };
            if cases.len() * members.len() > MAX_CASES {
                return None;
            }
            let mut with_choice = Vec::new();
            for member in members {
                for case in &cases {
                    let mut case = case.clone();
                    case.assign(*choice, &renaming.apply(member));
                    with_choice.push(case);
                }
            }
            cases = with_choice;
        }
        Some(cases)
    }

    fn template(&mut self, case: &Equations) -> Option<Template> {
        let mut written_ranges = Vec::new();
        for range in ranges(case, &mut self.bounds)? {
            written_ranges.push([
                self.scope.name(range.var).to_string(),
                print_term(&range.low, &self.scope),
                print_term(&range.high, &self.scope),
            ]);
        }
        let (start, choices) = case.values.split_at(self.game.coordinates.len());
        Some(Template {
            ranges: written_ranges,
            stride: self.stride(case),
            from: print_tuple(start, &self.scope),
            move_number: self.move_number,
            choices: print_tuple(choices, &self.scope),
        })
    }

    /// The stride of the last unknown, for all that the checker evaluates in replaying the move.
    fn stride(&mut self, case: &Equations) -> NonZeroU32 {
        let Some(&var) = case.unknowns.last() else {
            return NonZeroU32::MIN;
        };
        let vars = [self.game.coordinates.clone(), self.game_move.choices()].concat();
        let ends = self.game_move.ranges.iter().flat_map(Range::terms);
        let terms: Vec<Term> = self.game_move.parts[0]
            .iter()
            .chain(ends)
            .map(|term| term.substitute(&vars, &case.values))
            .collect();
        let conditions = [&self.game.position, &self.game_move.condition]
            .map(|condition| condition.substitute(&vars, &case.values));
        let formulas = terms
            .iter()
            .map(Walk::as_part)
            .chain(conditions.iter().map(Walk::as_part));
        let walked: Vec<Walked> = formulas.map(|formula| Walked { formula, var }).collect();
        let longest_side = self.tuple_box.sides().iter().copied().max().unwrap_or(1);
        stride(&walked, &mut self.bounds, longest_side)
    }
}
