//! Seeded random choices, and random terms and conditions over the whole language.

use crate::term::{Int, Term, spaced};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

/// The variables of quantifiers, from the outside in.
const BOUND: [char; 6] = ['a', 'b', 'c', 'd', 'e', 'i'];

pub struct Dice(pub TestRng);

/// What a random term may use.
#[derive(Clone, Default)]
pub struct Vocabulary {
    pub names: Vec<char>,
    /// Whether to use the `let`s: the term `f(p, q)`, the condition `g(p)` and the constant `h`.
    pub lets: bool,
    /// The words of a claim, and the number of coordinates that they take.
    pub outcomes: &'static [&'static str],
    pub coordinates: usize,
    /// Only what automata can decide.
    pub linear: bool,
    /// Operations may be applied outside their domain.
    pub risky: bool,
}

impl Vocabulary {
    pub fn with(&self, names: &[char]) -> Vocabulary {
        Vocabulary {
            names: [&self.names, names].concat(),
            ..self.clone()
        }
    }
}

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn between(&mut self, least: Int, most: Int) -> Int {
        least + self.below((most - least + 1) as usize) as Int
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn several<T>(
        &mut self,
        least: Int,
        most: Int,
        mut item: impl FnMut(&mut Dice) -> T,
    ) -> Vec<T> {
        (0..self.between(least, most)).map(|_| item(self)).collect()
    }

    fn leaf(&mut self, words: &Vocabulary) -> Term {
        match self.below(10) {
            0..6 if !words.names.is_empty() => Term::Name(self.pick(&words.names)),
            6 if words.lets => term!("(h)"),
            7 => Term::Number(self.between(-4, 9)),
            _ => Term::Number(self.between(0, 3)),
        }
    }

    pub fn term(&mut self, words: &Vocabulary, depth: u32) -> Term {
        let Some(depth) = depth.checked_sub(1).filter(|_| self.percent(85)) else {
            return self.leaf(words);
        };
        let (a, b, small) = (
            self.term(words, depth),
            self.term(words, depth),
            self.between(1, 4),
        );
        let from = |least, term: &Term| {
            if words.risky {
                term.clone()
            } else {
                term!("(max {term} {least})")
            }
        };
        match self.below(if words.linear { 13 } else { 19 }) {
            0..4 => term!("({} {a} {b})", self.pick(&["+", "-"])),
            4 => term!("(* {} {a})", self.between(-2, 3)),
            5 | 6 => term!("({} {a} {small})", self.pick(&["div", "mod"])),
            7 | 8 => term!("({} {a} {b})", self.pick(&["xor", "xor", "&", "|"])),
            9 => term!(
                "({} {a} {b} {})",
                self.pick(&["min", "max"]),
                spaced(self.several(0, 1, |d| d.leaf(words)))
            ),
            10 => term!("({} {a})", self.pick(&["neg", "abs"])),
            11 => term!("(if {} {a} {b})", self.condition(words, depth)),
            12 if words.lets => term!("(f {a} {b})"),
            12 if words.outcomes.contains(&"grundy") => self.outcome("grundy", words),
            13 => term!("({} {a} {b})", self.pick(&["*", "gcd"])),
            14 => term!("({} {a} {})", self.pick(&["div", "mod"]), from(1, &b)),
            15 => term!(
                "({} {})",
                self.pick(&["isqrt", "popcount", "bit_length", "floor_phi"]),
                from(0, &a)
            ),
            16 if self.percent(50) => term!("(odd_part {})", from(1, &a)),
            16 => term!(
                "(pow {} {})",
                self.leaf(words),
                from(0, &term!("(min {a} 3)"))
            ),
            17 => self.quantifier("count", words, depth),
            18 => self.quantifier("sum", words, depth),
            _ => a,
        }
    }

    pub fn condition(&mut self, words: &Vocabulary, depth: u32) -> Term {
        let inner = |dice: &mut Dice| dice.condition(words, depth - 1);
        match self.below(if depth == 0 { 8 } else { 16 }) {
            0..3 if !words.outcomes.is_empty() => match self.pick(words.outcomes) {
                "grundy" => term!(
                    "(= {} {})",
                    self.outcome("grundy", words),
                    self.term(words, depth)
                ),
                word => self.outcome(word, words),
            },
            5 => term!(
                "(in {})",
                spaced(self.several(2, 4, |dice| dice.term(words, depth.min(1))))
            ),
            6 => term!(
                "({} {})",
                self.chain(),
                spaced(self.several(3, 3, |dice| dice.term(words, depth.min(1))))
            ),
            7 if words.lets => term!("(g {})", self.term(words, depth)),
            8..11 => term!(
                "({} {})",
                self.pick(&["and", "or"]),
                spaced(self.several(2, 3, inner))
            ),
            11 | 12 => term!(
                "({} {} {})",
                self.pick(&["iff", "implies"]),
                inner(self),
                inner(self)
            ),
            13 if self.percent(50) => term!("(not {})", inner(self)),
            13 => term!("(if {} {} {})", inner(self), inner(self), inner(self)),
            14 => self.quantifier("exists", words, depth - 1),
            15 => self.quantifier("all", words, depth - 1),
            _ => {
                let relation = self.pick(&["=", "!=", "<", "<=", ">", ">="]);
                term!(
                    "({relation} {} {})",
                    self.term(words, depth.max(1)),
                    self.term(words, depth.min(1))
                )
            }
        }
    }

    /// Bare, or at a position nearby.
    fn outcome(&mut self, word: &str, words: &Vocabulary) -> Term {
        let named = if self.percent(30) {
            words.coordinates
        } else {
            0
        };
        let near = |_| match words.risky {
            true => self.leaf(words),
            false => term!("(abs {})", self.leaf(words)),
        };
        term!("({word} {})", spaced((0..named).map(near)))
    }

    fn chain(&mut self) -> &'static str {
        self.pick(&["<=<", "<=<=", "<<", "<<="])
    }

    /// A short one, so that the naive solver can go through it.
    pub fn range(&mut self, name: char, words: &Vocabulary) -> Term {
        if self.percent(30) {
            return term!(
                "(in {name} {})",
                spaced(self.several(1, 3, |dice| dice.term(words, 1)))
            );
        }
        term!(
            "({} {} {name} {})",
            self.chain(),
            self.between(-2, 2),
            self.leaf(words)
        )
    }

    fn quantifier(&mut self, word: &str, words: &Vocabulary, depth: u32) -> Term {
        let (mut words, mut ranges) = (words.clone(), Vec::new());
        for _ in 0..self.pick(&[1, 1, 1, 2]) {
            let Some(name) = BOUND.into_iter().find(|name| !words.names.contains(name)) else {
                break;
            };
            ranges.push(self.range(name, &words));
            words.names.push(name);
        }
        match (word, ranges.is_empty()) {
            ("sum" | "count", true) => self.leaf(&words),
            (_, true) => term!("(= 0 0)"),
            ("sum", _) => term!("(sum {} {})", spaced(ranges), self.term(&words, depth)),
            _ => term!(
                "({word} {} {})",
                spaced(ranges),
                self.condition(&words, depth)
            ),
        }
    }

    /// The three `let`s that a vocabulary can use.
    pub fn lets(&mut self, words: &Vocabulary) -> Vec<(Term, Term)> {
        let constant = term!("(mod {} 5)", self.term(words, 1));
        let (term, condition) = (
            self.term(&words.with(&['p', 'q']), 2),
            self.condition(&words.with(&['p']), 1),
        );
        let condition = if self.percent(30) {
            term!("(or {condition} (= (f p (h)) 1))")
        } else {
            condition
        };
        // Their quantifiers get names of their own, so that writing a call out captures no argument.
        let mut rename = |term| match term {
            Term::Name(name) if BOUND.contains(&name) => Term::Name(name.to_ascii_uppercase()),
            other => other,
        };
        let lets = [("(h)", constant), ("(f p q)", term), ("(g p)", condition)];
        lets.map(|(call, body)| (Term::read(call), body.map(&mut rename)))
            .to_vec()
    }
}
