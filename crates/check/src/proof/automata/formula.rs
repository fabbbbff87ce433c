//! Formulas over tracks, numbered in the order in which they are first made.

use super::*;

/// What a track holds. A round reads the tracks in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Track {
    /// A free variable, which is a natural number.
    Free(usize),
    /// The variable of the `exists` inside so many others, less the lower end of its range.
    Bound(usize),
    /// An integer that its definition makes a function of the variables.
    Term(usize),
}

/// The number of a node. Its negation is `!number`, which is `-1 - number`.
pub type Formula = i64;
pub const FALSE: Formula = 0;
pub const TRUE: Formula = !FALSE;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Atom(Primitive, Vec<Track>),
    Given(usize, Vec<Track>),
    /// What the automaton of this step accepts. Step 0 stands for false.
    Step(usize),
    And(Formula, Formula),
    Iff(Formula, Formula),
    Exists(Track, Formula),
}

pub struct Formulas<'a> {
    pub numeration: Numeration,
    pub budget: &'a Budget,
    pub nodes: Vec<Node>,
    /// The definition of each `Track::Term`.
    pub definitions: Vec<Formula>,
    /// The formulas that have an automaton so far, with its tracks.
    pub automata: HashMap<Formula, (Vec<Track>, Automaton)>,
    pub(super) terms: HashMap<translate::Term, Track>,
    pub(super) numbers: HashMap<Node, Formula>,
    /// How many cases of `if`, `min` and `max` the translation is within.
    pub(super) nesting: usize,
    pub(super) given: &'a [(String, Automaton)],
}

impl<'a> Formulas<'a> {
    pub fn new(
        numeration: Numeration,
        given: &'a [(String, Automaton)],
        budget: &'a Budget,
    ) -> Result<Self> {
        ensure!(
            (2..=16).contains(&numeration.radix()),
            "numeration",
            "the base must be from 2 to 16"
        );
        for (name, automaton) in given {
            ensure!(
                automaton.loops(numeration.radix()),
                "zero-loop",
                "{name:?} does not loop on leading zeros"
            );
        }
        let (nodes, automata) = (
            vec![Node::Step(0)],
            HashMap::from([(FALSE, Default::default())]),
        );
        let (definitions, terms, numbers, nesting) = Default::default();
        Ok(Formulas {
            numeration,
            budget,
            nodes,
            definitions,
            automata,
            terms,
            numbers,
            nesting,
            given,
        })
    }

    /// The formula's node, and whether it is negated.
    pub fn node(&self, formula: Formula) -> (&Node, bool) {
        (&self.nodes[formula.max(!formula) as usize], formula < 0)
    }

    pub fn intern(&mut self, node: Node) -> Result<Formula> {
        let fresh = self.nodes.len() as Formula;
        let formula = *self.numbers.entry(node.clone()).or_insert(fresh);
        if formula == fresh {
            self.budget.reserve(256)?;
            if let Node::Atom(atom, tracks) = &node {
                let automaton = atom.automaton(self.numeration, tracks.len(), self.budget)?;
                self.automata.insert(fresh, (tracks.clone(), automaton));
            }
            self.nodes.push(node);
        }
        Ok(formula)
    }

    /// From now on the automaton stands for the formula, and its complement for the negation.
    pub fn record(&mut self, formula: Formula, step: &Step) {
        self.automata.remove(&!formula);
        self.automata
            .insert(formula, (step.tracks.clone(), step.automaton.clone()));
    }

    /// The conjunction, as a balanced tree, so that a long one is not deep.
    pub fn all(&mut self, parts: &[Formula]) -> Result<Formula> {
        let [_, _, ..] = parts else {
            return Ok(parts.first().copied().unwrap_or(TRUE));
        };
        let (left, right) = parts.split_at(parts.len() / 2);
        match (self.all(left)?, self.all(right)?) {
            (FALSE, _) | (_, FALSE) => Ok(FALSE),
            (TRUE, only) | (only, TRUE) => Ok(only),
            (left, right) if left == right || left == !right => {
                Ok(if left == right { left } else { FALSE })
            }
            (left, right) => self.intern(Node::And(left, right)),
        }
    }

    /// The words on these tracks are numerals.
    pub fn numerals(&mut self, tracks: &[Track]) -> Result<Formula> {
        let sparse = if self.numeration == Numeration::Fibonacci {
            tracks
        } else {
            &[]
        };
        let parts = sparse
            .iter()
            .map(|&track| self.intern(Node::Atom(Primitive::Sparse, vec![track])));
        parts
            .collect::<Result<Vec<_>>>()
            .and_then(|parts| self.all(&parts))
    }
}
