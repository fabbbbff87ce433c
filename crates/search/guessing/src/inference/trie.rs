//! The words of a table whose value is not 0, with their prefixes, as a tree.

use crate::table::Table;
use mexcert_automata::ValueAutomaton;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;

pub type NodeId = usize;

/// The empty word. Leading zeros lead back to it.
pub const ROOT: NodeId = 0;
/// Stands for every word that is not in the tree.
pub const EMPTY: NodeId = 1;

pub struct Trie {
    nodes: Vec<Node>,
}

#[derive(Clone)]
struct Node {
    value: u32,
    /// The fewest letters that lead on to a value other than 0.
    nearest: usize,
    /// In the order of their letters.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    letter: u32,
    child: NodeId,
}

const LEAF: Node = Node {
    value: 0,
    nearest: usize::MAX,
    edges: Vec::new(),
};

impl Trie {
    /// Holds the positions whose numerals have at most so many digits, in the letters of this automaton.
    pub fn new(
        table: &Table,
        automaton: &ValueAutomaton,
        digits: usize,
        fuel: &mut Fuel,
    ) -> Result<Trie, Stop> {
        let limit = automaton
            .numeration
            .places()
            .nth(digits)
            .unwrap_or(Int::MAX);
        let mut trie = Trie::empty();
        fuel.burn(2 * table.values().len() as u64)?;
        for (at, value) in table.rows() {
            if value != 0 && at.iter().all(|x| *x < limit) {
                fuel.burn(40 * (digits * at.len()) as u64)?;
                trie.insert(&automaton.word(at), value);
            }
        }
        Ok(trie)
    }

    /// Holds these tuples, each with the value 1.
    pub fn of_points(
        points: &[Vec<Int>],
        automaton: &ValueAutomaton,
        fuel: &mut Fuel,
    ) -> Result<Trie, Stop> {
        let mut trie = Trie::empty();
        for point in points {
            let word = automaton.word(point);
            fuel.burn(40 * (word.len() * point.len()) as u64)?;
            trie.insert(&word, 1);
        }
        Ok(trie)
    }

    fn empty() -> Trie {
        let mut trie = Trie {
            nodes: vec![LEAF, LEAF],
        };
        trie.nodes[ROOT].edges.push(Edge {
            letter: 0,
            child: ROOT,
        });
        trie
    }

    fn insert(&mut self, word: &[u32], value: u32) {
        let mut current = ROOT;
        for (index, &letter) in word.iter().enumerate() {
            let child = self.nodes.len();
            let node = &mut self.nodes[current];
            node.nearest = node.nearest.min(word.len() - index);
            current = match node.edges.binary_search_by_key(&letter, |edge| edge.letter) {
                Ok(place) => node.edges[place].child,
                Err(place) => {
                    node.edges.insert(place, Edge { letter, child });
                    self.nodes.push(LEAF);
                    child
                }
            };
        }
        self.nodes[current].value = value;
        self.nodes[current].nearest = 0;
    }

    pub fn value(&self, node: NodeId) -> u32 {
        self.nodes[node].value
    }

    pub fn child(&self, node: NodeId, letter: u32) -> NodeId {
        let edge = self.nodes[node]
            .edges
            .iter()
            .find(|edge| edge.letter == letter);
        edge.map_or(EMPTY, |edge| edge.child)
    }

    /// Whether the two have the same value after every word of up to so many letters. It counts its steps.
    pub fn agree(&self, left: NodeId, right: NodeId, depth: usize, steps: &mut u64) -> bool {
        *steps += 1;
        let a = &self.nodes[left];
        let b = &self.nodes[right];
        if left == right || a.nearest.min(b.nearest) > depth {
            return true;
        }
        if a.value != b.value || a.nearest != b.nearest {
            return false;
        }
        let leads_to_value = |edge: &&Edge| self.nodes[edge.child].nearest < depth;
        let mut theirs = b.edges.iter().filter(leads_to_value);
        for ours in a.edges.iter().filter(leads_to_value) {
            let Some(other) = theirs.next() else {
                return false;
            };
            if ours.letter != other.letter || !self.agree(ours.child, other.child, depth - 1, steps)
            {
                return false;
            }
        }
        theirs.next().is_none()
    }
}
