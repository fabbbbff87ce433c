//! Learns an automaton from a table that holds every numeral up to some length.
//!
//! Words are taken shortest first. One leads to a known state if the table cannot tell their continuations apart, and
//! to a new state otherwise. If the values have an automaton at all, a long enough table gives the least one. A shorter
//! table leaves choices open, and a counterexample shows which to make differently.

use crate::automaton::word;
use crate::{Automaton, Table};
use mexcert_automata::Numeration;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_STATES: usize = 600;
/// The most known states that are considered for one transition.
const MAX_CHOICES: usize = 6;

/// A state, by the node of its first word, and a letter.
type Transition = (usize, u32);

/// An automaton that fits a table, and how it came about.
#[derive(Clone)]
pub struct Draft {
    pub automaton: Automaton,
    tree: Rc<Tree>,
    digits: usize,
    /// Each state's first word: its node and its length.
    words: Vec<(usize, usize)>,
    /// For each transition, how many known states fit.
    fitting: BTreeMap<Transition, usize>,
    /// Which of them to take, if not the first. One past the last is a new state.
    choices: BTreeMap<Transition, usize>,
}

impl Draft {
    /// From the positions whose numerals have at most so many digits.
    pub fn learn(
        table: &Table,
        numeration: Numeration,
        digits: usize,
        fuel: &mut Fuel,
    ) -> Result<Option<Draft>, Stop> {
        if !Automaton::can_hold(table) {
            return Ok(None);
        }
        let automaton = Automaton {
            numeration,
            tracks: table.instance.dimension(),
            next: vec![],
            values: vec![],
        };
        let (tree, (words, fitting, choices)) = (
            Rc::new(Tree::new(table, numeration, digits, fuel)?),
            Default::default(),
        );
        Draft {
            automaton,
            tree,
            digits,
            words,
            fitting,
            choices,
        }
        .build(fuel)
    }

    /// There is no automaton if states are still appearing where the table ends.
    fn build(mut self, fuel: &mut Fuel) -> Result<Option<Draft>, Stop> {
        let (tree, mut words, mut next) = (&self.tree, vec![(ROOT, 0), (EMPTY, 0)], Vec::new());
        while let Some(&(node, length)) = words.get(next.len()) {
            if length + 2 > self.digits || words.len() > MAX_STATES {
                return Ok(None);
            }
            let mut row = Vec::new();
            for letter in 0..self
                .automaton
                .numeration
                .radix()
                .pow(self.automaton.tracks as u32)
            {
                let (child, depth, mut steps) =
                    (tree.child(node, letter), self.digits - length - 1, 0);
                // Where the table shows nothing, most often there is nothing. Early states are often left for good.
                let states = [Automaton::DEAD]
                    .into_iter()
                    .chain((2..words.len()).rev())
                    .chain([0]);
                let fits = |state: &usize| tree.agree(words[*state].0, child, depth, &mut steps);
                let fitting: Vec<usize> = states.filter(fits).take(MAX_CHOICES).collect();
                fuel.burn(200 + 15 * steps)?;
                self.fitting.insert((node, letter), fitting.len());
                let chosen = fitting
                    .get(self.choices.get(&(node, letter)).copied().unwrap_or(0))
                    .copied();
                row.push(if child == ROOT {
                    0
                } else {
                    chosen.unwrap_or(words.len())
                });
                words.extend((row[letter as usize] == words.len()).then_some((child, length + 1)));
            }
            next.push(row);
        }
        self.automaton.values = words.iter().map(|(node, _)| tree.0[*node].value).collect();
        (self.automaton.next, self.words) = (next, words);
        Ok(Some(self))
    }

    /// The other choices on the position's way through the automaton. Those that add no state come first.
    pub fn alternatives(&self, at: &[Int]) -> Vec<(Transition, usize)> {
        let (mut state, mut found) = (0, Vec::new());
        for letter in word(self.automaton.numeration, at) {
            let transition = (self.words[state].0, letter);
            let options = self.fitting[&transition]
                + usize::from(self.tree.child(transition.0, letter) != EMPTY);
            let taken = self.choices.get(&transition).copied().unwrap_or(0);
            let others = (0..options).filter(|choice| *choice != taken && state != Automaton::DEAD);
            found.extend(others.map(|choice| (transition, choice)));
            state = self.automaton.next[state][letter as usize];
        }
        found.sort_by_key(|&(transition, choice)| {
            (choice == self.fitting[&transition], transition, choice)
        });
        found.dedup();
        found
    }

    pub fn choosing(
        &self,
        (transition, choice): (Transition, usize),
        fuel: &mut Fuel,
    ) -> Result<Option<Draft>, Stop> {
        let mut other = self.clone();
        other.choices.insert(transition, choice);
        other.build(fuel)
    }
}

/// The words whose value is not 0, with their prefixes.
struct Tree(Vec<Node>);

const ROOT: usize = 0;
/// Stands for every word that is not in the tree.
const EMPTY: usize = 1;

#[derive(Clone)]
struct Node {
    value: u32,
    /// The fewest letters that lead on to a value other than 0.
    nearest: usize,
    /// By letter.
    children: Vec<(u32, usize)>,
}

impl Tree {
    fn new(
        table: &Table,
        numeration: Numeration,
        digits: usize,
        fuel: &mut Fuel,
    ) -> Result<Tree, Stop> {
        let limit = numeration.places().nth(digits).unwrap_or(Int::MAX);
        let empty = Node {
            value: 0,
            nearest: usize::MAX,
            children: Vec::new(),
        };
        let mut nodes = vec![
            Node {
                children: vec![(0, ROOT)],
                ..empty.clone()
            },
            empty.clone(),
        ];
        fuel.burn(2 * table.values().len() as u64)?;
        for (at, value) in table
            .rows()
            .filter(|(at, value)| *value != 0 && at.iter().all(|x| *x < limit))
        {
            fuel.burn(40 * (digits * at.len()) as u64)?;
            let (word, mut node) = (word(numeration, at), ROOT);
            for (index, letter) in word.iter().enumerate() {
                let (
                    fresh,
                    Node {
                        nearest, children, ..
                    },
                ) = (nodes.len(), &mut nodes[node]);
                *nearest = (word.len() - index).min(*nearest);
                node = match children.binary_search_by_key(letter, |(letter, _)| *letter) {
                    Ok(place) => children[place].1,
                    Err(place) => {
                        children.insert(place, (*letter, fresh));
                        nodes.push(empty.clone());
                        fresh
                    }
                };
            }
            (nodes[node].value, nodes[node].nearest) = (value, 0);
        }
        Ok(Tree(nodes))
    }

    fn child(&self, node: usize, letter: u32) -> usize {
        self.0[node]
            .children
            .iter()
            .find(|(other, _)| *other == letter)
            .map_or(EMPTY, |(_, child)| *child)
    }

    /// Whether the two have the same value after every word of up to so many letters.
    fn agree(&self, left: usize, right: usize, depth: usize, steps: &mut u64) -> bool {
        *steps += 1;
        let (a, b) = (&self.0[left], &self.0[right]);
        if left == right || a.nearest.min(b.nearest) > depth {
            return true;
        }
        if (a.value, a.nearest) != (b.value, b.nearest) {
            return false;
        }
        let is_live = |(_, child): &&(u32, usize)| self.0[*child].nearest < depth;
        let (mut ours, mut theirs) = (
            a.children.iter().filter(is_live),
            b.children.iter().filter(is_live),
        );
        let mut matches = |a: &(u32, usize), b: &(u32, usize)| {
            a.0 == b.0 && self.agree(a.1, b.1, depth - 1, steps)
        };
        ours.all(|a| theirs.next().is_some_and(|b| matches(a, b))) && theirs.next().is_none()
    }
}
