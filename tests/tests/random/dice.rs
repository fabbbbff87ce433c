//! Seeded random choices, and random terms and conditions over the whole language.

use crate::term::{Int, LISTS, Term, spaced};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

/// The variables of quantifiers, from the outside in.
const BOUND: [char; 6] = ['a', 'b', 'c', 'd', 'e', 'i'];

/// The first four are also ranges.
const CHAINS: [&str; 8] = ["<=<", "<=<=", "<<", "<<=", ">=>", ">>=", "=<", ">=="];

pub struct Dice(pub TestRng);

/// What a random term may use.
#[derive(Clone, Default)]
pub struct Vocabulary {
    pub names: Vec<char>,
    /// Whether to use the `let`s: the term `f(p, q)`, the condition `g(p)` and the constant `h`.
    pub lets: bool,
    /// The words of a claim, and the coordinates that they take.
    pub outcomes: &'static [&'static str],
    pub coordinates: Vec<char>,
    /// The lists in scope, their common length, and the names that range over their indices.
    pub lists: Vec<char>,
    pub length: Term,
    pub indices: Vec<char>,
    /// Whether to use the `let` that gives a list, `M(W)`.
    pub mirror: bool,
    /// Whether an `exists` or an `all` may lack its upper end.
    pub unbounded: bool,
    /// Whether to use the forms that version 2 adds.
    pub second: bool,
    /// Whether to call the recursive function `r(p)`.
    pub recursion: bool,
    /// Only what automata can decide.
    pub linear: bool,
    /// Operations may be applied outside their domain.
    pub risky: bool,
}

impl Vocabulary {
    pub fn with(&self, names: &[char]) -> Vocabulary {
        let (lists, names): (Vec<_>, Vec<_>) = names.iter().partition(|name| LISTS.contains(name));
        Vocabulary {
            names: [&self.names[..], &names].concat(),
            lists: [&self.lists[..], &lists].concat(),
            ..self.clone()
        }
    }

    /// A name for the variable of a quantifier, if any is left.
    pub fn unused(&self) -> Option<char> {
        BOUND.into_iter().find(|name| !self.names.contains(name))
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

    pub fn leaf(&mut self, words: &Vocabulary) -> Term {
        if !words.lists.is_empty() && self.percent(40) {
            return self.number_from_list(words, 0);
        }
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
        if !words.lists.is_empty() && self.percent(20) {
            return self.number_from_list(words, depth + 1);
        }
        if words.recursion && self.percent(20) {
            return term!("(r {})", from(0, &a));
        }
        if words.second && self.percent(30) {
            let base = self.pick(&[2, 2, 3]);
            return match self.below(if words.linear { 3 } else { 12 }) {
                0 => self.quantifier("mex", words, depth),
                1 => self.least(words, depth),
                2 => term!("(digit {} {base} {})", from(0, &a), small - 1),
                3 => term!("(digit {} {base} {})", from(0, &a), from(0, &b)),
                4 => term!("(valuation {} {base})", from(1, &a)),
                5 => term!("(fib {})", from(0, &term!("(min {a} 9)"))),
                6 => term!("(floor_sqrt {a} {})", from(0, &b)),
                7 => self.quantifier("Xor", words, depth),
                8 => self.quantifier("Min", words, depth),
                9 => self.quantifier("Max", words, depth),
                10 => term!("(mex_of {a} {b} {})", small - 1),
                _ => self.mex_where(words, depth),
            };
        }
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
        if !words.lists.is_empty() && self.percent(15) {
            return self.condition_on_lists(words, depth);
        }
        if words.unbounded && depth > 0 && self.percent(25) {
            let word = self.pick(&["exists", "all"]);
            return self.quantifier(word, words, depth - 1);
        }
        if words.second && self.percent(3) {
            return term!("({})", self.pick(&["true", "false"]));
        }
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
                self.pick(&CHAINS),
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
        if self.percent(70) {
            return term!("({word})");
        }
        let near = |name: &char| match (LISTS.contains(name), words.risky) {
            (true, _) => self.list(words, 1),
            (false, true) => self.leaf(words),
            (false, false) => term!("(abs {})", self.leaf(words)),
        };
        term!("({word} {})", spaced(words.coordinates.iter().map(near)))
    }

    fn chain(&mut self) -> &'static str {
        self.pick(&CHAINS[..4])
    }

    /// A short one, so that the naive solver can go through it.
    pub fn range(&mut self, name: char, words: &Vocabulary) -> Term {
        if !words.lists.is_empty() && self.percent(40) {
            return term!("(of {name} {})", self.list(words, 0));
        }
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
            let Some(name) = words.unused() else {
                break;
            };
            if words.unbounded && ["exists", "all"].contains(&word) && self.percent(70) {
                ranges.push(term!("(from {name} {})", self.between(-1, 2)));
            } else if !words.lists.is_empty() && self.percent(35) {
                ranges.push(term!("(<=<= 1 {name} {})", words.length));
                words.indices.push(name);
            } else {
                ranges.push(self.range(name, &words));
            }
            words.names.push(name);
        }
        match (word, ranges.is_empty()) {
            ("exists" | "all", true) => term!("(= 0 0)"),
            (_, true) => self.leaf(&words),
            ("exists" | "all" | "count", _) => term!(
                "({word} {} {})",
                spaced(ranges),
                self.condition(&words, depth)
            ),
            _ => term!("({word} {} {})", spaced(ranges), self.term(&words, depth)),
        }
    }

    fn mex_where(&mut self, words: &Vocabulary, depth: u32) -> Term {
        let Some(name) = words.unused() else {
            return self.leaf(words);
        };
        let (range, words) = (self.range(name, words), words.with(&[name]));
        let members = spaced(self.several(1, 2, |dice| dice.term(&words, depth)));
        term!(
            "(mex_where {range} {} {members})",
            self.condition(&words, depth)
        )
    }

    /// Unless it is risky, its condition comes true in the end.
    fn least(&mut self, words: &Vocabulary, depth: u32) -> Term {
        let Some(name) = words.unused() else {
            return self.leaf(words);
        };
        let condition = self.condition(&words.with(&[name]), depth);
        if words.risky {
            return term!("(least {} {condition})", self.range(name, words));
        }
        let (low, last) = (self.between(-2, 2), self.leaf(words));
        term!("(least (from {name} {low}) (or (>= {name} {last}) {condition}))")
    }

    /// The `let rec` that a vocabulary can use, perhaps in a group with a condition `s(p, q)`. Unless it is risky, its calls
    /// come to an end.
    pub fn recursive(&mut self, words: &Vocabulary) -> Vec<(Term, Term)> {
        let words = words.with(&['p']);
        let lower = match self.below(if words.risky { 5 } else { 4 }) {
            0 => term!("(r (div p 2))"),
            1 => term!("(mex (<=< (max (- p {}) 0) j p) (r j))", self.between(1, 4)),
            2 => term!("(r (- p {}))", self.between(1, 3)),
            3 => term!("(r (min (r (- p 1)) (- p 1)))"),
            _ => term!("(r {})", self.term(&words, 1)),
        };
        // The call stands wherever the step has q.
        let step = term!(
            "({} q {})",
            self.pick(&["+", "-", "xor", "max"]),
            self.term(&words.with(&['q']), 1)
        );
        let step = step.map(&mut |term| match term {
            Term::Name('q') => lower.clone(),
            other => other,
        });
        let first = self.term(&words, 1);
        if self.percent(55) {
            return vec![(term!("(r p)"), term!("(if (<= p 0) {first} {step})"))];
        }
        let (other, relation) = (self.term(&words, 1), self.pick(&["<=", "!=", ">"]));
        let step = term!("(if (s (- p 1) {}) {step} {other})", self.leaf(&words));
        let test = term!("(or (<= p 0) ({relation} (r p) q) (not (s (- p 1) q)))");
        vec![
            (term!("(r p)"), term!("(if (<= p 0) {first} {step})")),
            (term!("(s p q)"), test),
        ]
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
