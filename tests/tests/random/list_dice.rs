//! Random lists, and random terms and conditions about them.

use crate::dice::{Dice, Vocabulary};
use crate::term::Term::{Name, Number};
use crate::term::{Term, spaced};

impl Dice {
    /// Unless the vocabulary is risky, it is as long as the lists in scope.
    pub fn list(&mut self, words: &Vocabulary, depth: u32) -> Term {
        let Some(depth) = depth.checked_sub(1) else {
            return Name(self.pick(&words.lists));
        };
        let inner = self.list(words, depth);
        match (self.below(12), words.unused()) {
            (0..3, _) => {
                let change =
                    |dice: &mut Dice| format!("{} {}", dice.index(words), dice.term(words, depth));
                term!("(put {inner} {})", spaced(self.several(1, 2, change)))
            }
            (3 | 4, _) => term!("(sorted {inner})"),
            (5, Some(name)) => {
                let entry = self.term(&words.with(&[name]), 1);
                term!("(each (of {name} {inner}) {entry})")
            }
            (6, Some(name)) => {
                let mut words = words.with(&[name]);
                words.indices.push(name);
                let entry = self.term(&words, depth);
                term!("(each (<=<= 1 {name} {}) {entry})", words.length)
            }
            (7, _) => {
                let other = self.list(words, depth);
                term!("(if {} {inner} {other})", self.condition(words, 0))
            }
            (8 | 9, _) if words.mirror => term!("(M {inner})"),
            (10, _) if words.risky => self.list_of_any_length(words),
            _ => inner,
        }
    }

    fn list_of_any_length(&mut self, words: &Vocabulary) -> Term {
        match words.unused().filter(|_| self.percent(40)) {
            Some(name) => {
                let entry = self.leaf(&words.with(&[name]));
                term!("(each {} {entry})", self.range(name, words))
            }
            None => term!(
                "(list {})",
                spaced(self.several(1, 3, |dice| dice.leaf(words)))
            ),
        }
    }

    /// Unless the vocabulary is risky or the lists are empty, it is within them.
    fn index(&mut self, words: &Vocabulary) -> Term {
        match self.below(10) {
            0..7 if !words.indices.is_empty() => Name(self.pick(&words.indices)),
            7 if words.risky => Number(self.between(0, 3)),
            8 => term!("(max 1 (min {} {}))", self.leaf(words), words.length),
            _ => self.pick(&[Number(1), words.length.clone()]),
        }
    }

    pub fn number_from_list(&mut self, words: &Vocabulary, depth: u32) -> Term {
        if self.percent(50) {
            return term!("(at {} {})", self.list(words, depth), self.index(words));
        }
        let list = match depth > 0 && self.percent(30) {
            true => self.list_of_any_length(words),
            false => self.list(words, depth),
        };
        let word = self.pick(&["sum_of", "sum_of", "xor_of", "min_of", "max_of"]);
        term!("({word} {list})")
    }

    pub fn condition_on_lists(&mut self, words: &Vocabulary, depth: u32) -> Term {
        if depth == 0 || words.lists.contains(&'V') || self.percent(50) {
            let (left, right) = (self.list(words, 0), self.list(words, 1));
            return term!("({} {left} {right})", self.pick(&["=", "!="]));
        }
        let range = self.between_lists('V', words);
        let body = self.condition(&words.with(&['V']), 0);
        match self.pick(&["exists", "all", "count"]) {
            "count" => term!("(<= (count {range} {body}) {})", self.leaf(words)),
            word => term!("({word} {range} {body})"),
        }
    }

    /// One of its ends is a list of the position, so that its length is fixed.
    pub fn between_lists(&mut self, name: char, words: &Vocabulary) -> Term {
        match self.below(6) {
            0 => term!("(<=<= X {name} 2)"),
            1 => term!("(<=<= {} {name} X)", self.list(words, 1)),
            2 => term!("(<=<= (each (of l X) (- l 1)) {name} X)"),
            _ => term!("(<=<= {} {name} X)", self.pick(&[0, 0, 1])),
        }
    }
}
