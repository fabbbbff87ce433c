//! The naive solver: it lists every position that play can reach, and applies the definitions of P, N and `grundy`
//! until nothing changes. What is left over is undefined.

use crate::puzzle::{Move, Puzzle};
use crate::recursion::Recursion;
use crate::term::{Int, Term};
use crate::value::{Datum, Gap, Names, Value, choices, named, value};
use std::collections::HashMap;

/// A position, or the parts of a sum.
type Follower = Vec<Vec<Int>>;

/// A position is not looked into if a coordinate is above both this, by the number of coordinates, and `--up-to`.
/// With more coordinates than are listed here, none is.
const REACH: [Int; 8] = [0, 100, 24, 12, 6, 4, 3, 2];

/// Nor is any once so many followers have been listed.
const MOST_FOLLOWERS: usize = 1_000_000;

struct Node {
    followers: Vec<Follower>,
    /// Why there may be other followers.
    gap: Option<Gap>,
    is_p: Value<bool>,
    grundy: Value,
}

/// One puzzle at one value of its parameters.
pub struct Naive {
    /// With its `let`s written out, and the coordinates as arguments of each bare `P`, `N` and `grundy`.
    puzzle: Puzzle,
    is_free: bool,
    /// The length of each coordinate that is a list. A position is held flat, with the entries in place of the list.
    lengths: Vec<Option<usize>>,
    params: Names,
    recursion: Recursion,
    nodes: HashMap<Vec<Int>, Node>,
    followers: usize,
}

impl Naive {
    pub fn new(puzzle: &Puzzle, params: &[Int]) -> Naive {
        let mut written = puzzle.clone();
        written
            .terms()
            .into_iter()
            .for_each(|term| *term = puzzle.written_out(term));
        written.body = written.body.map(&mut |term| match term.is_bare() {
            true => Term::Form(term.head().into(), puzzle.current()),
            false => term,
        });
        let mut params = named(puzzle.params.iter().map(|(name, _)| *name), params);
        let recursion = Recursion::new(puzzle, &params);
        let length = |name: &char| {
            let length = recursion.value(puzzle.length(*name)?, &mut params);
            Some(length.unwrap().clamp(0, 1000) as usize)
        };
        Naive {
            puzzle: written,
            is_free: puzzle.has_free_coordinates(),
            lengths: puzzle.coordinates.iter().map(length).collect(),
            recursion,
            params,
            nodes: HashMap::new(),
            followers: 0,
        }
    }

    /// The name that each place of a flat position belongs to.
    pub fn places(&self) -> Vec<char> {
        let coordinates = self.puzzle.coordinates.iter().zip(&self.lengths);
        let places = coordinates.flat_map(|(name, length)| vec![*name; length.unwrap_or(1)]);
        places.collect()
    }

    /// The places that the claim ranges over: all, or none if it is only about the positions that it names.
    pub fn free(&self) -> Vec<char> {
        if self.is_free { self.places() } else { vec![] }
    }

    /// The parameters, and as many coordinates as the tuple has.
    fn names(&self, mut at: &[Int]) -> Names {
        let mut names = self.params.clone();
        for (name, length) in self.puzzle.coordinates.iter().zip(&self.lengths) {
            let Some((entries, rest)) = at.split_at_checked(length.unwrap_or(1)) else {
                break;
            };
            let datum = match length {
                Some(_) => Datum::List(entries.to_vec()),
                None => Datum::One(entries[0]),
            };
            names.push((*name, datum));
            at = rest;
        }
        names
    }

    /// There is none if a list has the wrong length.
    fn flat(&self, position: &[Datum]) -> Option<Vec<Int>> {
        let mut at = Vec::new();
        for (datum, length) in position.iter().zip(&self.lengths) {
            match datum {
                Datum::One(value) => at.push(*value),
                Datum::List(entries) if Some(entries.len()) == *length => at.extend(entries),
                Datum::List(_) => return None,
            }
        }
        Some(at)
    }

    fn satisfies(&self, at: &[Int], condition: &Term) -> Value<bool> {
        Ok(at.iter().all(|value| *value >= 0)
            && self.recursion.value(condition, &mut self.names(at))? == 1)
    }

    /// The position that terms in the parameters give.
    pub fn tuple(&self, terms: &[Term]) -> Value<Vec<Int>> {
        let terms: Vec<_> = terms
            .iter()
            .map(|term| self.puzzle.written_out(term))
            .collect();
        let position = self.recursion.data(&terms, &mut self.params.clone())?;
        self.flat(&position).ok_or(Gap::Undefined)
    }

    /// Whether the claim ranges over these parameter values.
    pub fn is_admitted(&self) -> Value<bool> {
        let set = self
            .puzzle
            .set
            .iter()
            .all(|(name, value)| self.params.contains(&(*name, Datum::One(*value))));
        let mut admitted = set && self.params.iter().all(|(_, value)| value.number() >= 0);
        for condition in self
            .puzzle
            .params
            .iter()
            .map(|(_, condition)| condition)
            .chain([&self.puzzle.admits])
        {
            admitted = admitted && self.satisfies(&[], condition)?;
        }
        Ok(admitted)
    }

    pub fn covers(&self, at: &[Int]) -> Value<bool> {
        Ok(at
            .iter()
            .all(|value| self.puzzle.up_to.is_none_or(|bound| *value <= bound))
            && (!self.is_free || self.satisfies(at, &self.puzzle.position)?)
            && self.satisfies(at, &self.puzzle.domain)?)
    }

    /// The value of the body at a tuple that the claim covers.
    pub fn holds(&mut self, at: &[Int]) -> Value<bool> {
        let (body, mut names) = (std::mem::take(&mut self.puzzle.body), self.names(at));
        let holds = value(&body, &mut names, &mut |word, arguments| {
            if !["P", "grundy"].contains(&word) {
                return self.recursion.call(word, arguments);
            }
            let position = self.flat(arguments).ok_or(Gap::Undefined)?;
            match word {
                "P" => self.is_p(&position).map(Int::from),
                _ => self.grundy(&position),
            }
        });
        self.puzzle.body = body;
        Ok(holds? == 1)
    }

    pub fn is_p(&mut self, at: &[Int]) -> Value<bool> {
        self.node(at)?.is_p
    }

    pub fn grundy(&mut self, at: &[Int]) -> Value {
        self.node(at)?.grundy
    }

    pub fn is_move(&mut self, from: &[Int], to: &[Int]) -> bool {
        let is_follower = |node: &Node| {
            node.followers.contains(&vec![to.to_vec()]) || node.gap == Some(Gap::Beyond)
        };
        self.node(from).is_ok_and(is_follower)
    }

    pub fn is_terminal(&mut self, at: &[Int]) -> bool {
        self.node(at).is_ok_and(|node| node.followers.is_empty())
    }

    /// From each position met so far, all play ends and meets nothing undefined.
    pub fn is_sound(&self) -> bool {
        self.nodes.values().all(|node| node.grundy.is_ok())
    }

    fn node(&mut self, at: &[Int]) -> Value<&Node> {
        if !self.nodes.contains_key(at) {
            if !self.satisfies(at, &self.puzzle.position)? {
                return Err(Gap::Undefined);
            }
            let mut new = self.explore(at);
            while new.iter().filter(|position| self.update(position)).count() > 0 {
                // Moves may also raise coordinates.
                new.reverse();
            }
        }
        Ok(&self.nodes[at])
    }

    fn is_in_reach(&self, at: &[Int]) -> bool {
        let is_within = |reach: &Int| {
            let reach = self.puzzle.up_to.unwrap_or(0).max(*reach);
            at.iter().all(|value| *value <= reach)
        };
        self.followers < MOST_FOLLOWERS && REACH.get(at.len()).is_some_and(is_within)
    }

    /// Adds the positions that play can reach, and returns those that are new.
    fn explore(&mut self, start: &[Int]) -> Vec<Vec<Int>> {
        let (mut waiting, mut new) = (vec![start.to_vec()], Vec::new());
        while let Some(at) = waiting.pop() {
            if self.nodes.contains_key(&at) {
                continue;
            }
            let mut node = Node {
                followers: vec![],
                gap: None,
                is_p: Err(Gap::Undefined),
                grundy: Err(Gap::Undefined),
            };
            if self.is_in_reach(&at) {
                self.list_followers(&at, &mut node);
                self.followers += node.followers.len();
            } else {
                node.gap = Some(Gap::Beyond);
            }
            waiting.extend(
                node.followers
                    .iter()
                    .flatten()
                    .filter(|part| !self.nodes.contains_key(*part))
                    .cloned(),
            );
            self.nodes.insert(at.clone(), node);
            new.push(at);
        }
        new.sort();
        new
    }

    /// Applies the definitions at one position, and says whether that changed anything.
    fn update(&mut self, at: &[Int]) -> bool {
        let node = &self.nodes[at];
        if node.grundy.is_ok() {
            return false;
        }
        let (mut values, mut outcomes) = (Vec::new(), Vec::new());
        for parts in &node.followers {
            let sum = all(parts.iter().map(|part| self.nodes[part].grundy));
            let sum = sum.map(|values| values.iter().fold(0, |sum, value| sum ^ value));
            values.push(sum);
            outcomes.push(if let [one] = &parts[..] {
                self.nodes[one].is_p
            } else {
                sum.map(|value| value == 0)
            });
        }
        let values = all(values.into_iter().chain(node.gap.map(Err)));
        let grundy = values.map(|values| (0..).find(|value| !values.contains(value)).unwrap());
        let is_p = match outcomes.contains(&Ok(true)) {
            true => Ok(false),
            false => all(outcomes.into_iter().chain(node.gap.map(Err)))
                .map(|n| !(self.puzzle.misere && n.is_empty())),
        };
        let node = self.nodes.get_mut(at).unwrap();
        let changed = (node.is_p, node.grundy) != (is_p, grundy);
        (node.is_p, node.grundy) = (is_p, grundy);
        changed
    }

    fn list_followers(&self, from: &[Int], node: &mut Node) {
        for (take, digit) in (0..).zip(&self.puzzle.octal) {
            let left = from[0] - take;
            node.followers
                .extend((digit & 1 != 0 && left == 0).then(|| vec![vec![0]]));
            node.followers
                .extend((digit & 2 != 0 && left > 0).then(|| vec![vec![left]]));
            let splits = (1..left).filter(|_| digit & 4 != 0);
            node.followers
                .extend(splits.map(|part| vec![vec![part], vec![left - part]]));
        }
        for rule in &self.puzzle.moves {
            self.choose(rule, &rule.ranges, &mut self.names(from), node);
        }
    }

    fn choose(&self, rule: &Move, ranges: &[Term], names: &mut Names, node: &mut Node) {
        let result = match ranges {
            [] => self
                .follower(rule, names)
                .map(|follower| node.followers.extend(follower)),
            // An undefined member of a set leaves the others as choices.
            [range, later @ ..] if range.head() == "in" && range.parts().len() > 2 => {
                for member in &range.parts()[1..] {
                    let alone =
                        Term::Form("in".into(), vec![range.parts()[0].clone(), member.clone()]);
                    self.choose(rule, &[&[alone], later].concat(), names, node);
                }
                Ok(())
            }
            [range, later @ ..] => {
                choices(range, names, &mut |name, at| self.recursion.call(name, at)).map(
                    |choices| {
                        for choice in choices {
                            names.push((range.choice(), choice));
                            self.choose(rule, later, names, node);
                            names.pop();
                        }
                    },
                )
            }
        };
        if node.gap != Some(Gap::Beyond) {
            node.gap = result.err().or(node.gap);
        }
    }

    fn follower(&self, rule: &Move, names: &mut Names) -> Value<Option<Follower>> {
        if self.recursion.value(&rule.condition, names)? == 0 {
            return Ok(None);
        }
        let parts = rule
            .parts
            .iter()
            .map(|part| self.recursion.data(part, names));
        let parts = parts.collect::<Value<Vec<_>>>()?;
        let Some(parts) = parts
            .iter()
            .map(|part| self.flat(part))
            .collect::<Option<Follower>>()
        else {
            return Ok(None);
        };
        let legal = all(parts
            .iter()
            .map(|part| self.satisfies(part, &self.puzzle.position)))?;
        Ok((!legal.contains(&false)).then_some(parts))
    }
}

/// All the values. If one is beyond reach then so is the result, since only a gap that is sure counts as undefined.
fn all<T>(values: impl Iterator<Item = Value<T>>) -> Value<Vec<T>> {
    let values: Vec<_> = values.collect();
    if values.iter().any(|value| matches!(value, Err(Gap::Beyond))) {
        return Err(Gap::Beyond);
    }
    values.into_iter().collect()
}
