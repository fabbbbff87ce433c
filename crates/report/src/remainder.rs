//! Sets off a remainder that a reader could take for a congruence.
//!
//! To the checker `k = 1 mod 4` says that k is 1. A paper would mean k ≡ 1 (mod 4), so it is shown as `k = (1 mod 4)`.

use mexcheck_language::span::Span;
use mexcheck_language::syntax::{Grammar, remainders_like_congruences};
use std::collections::BTreeSet;

/// The checker looks for such remainders in whole files. After these openings, a piece of a file is one.
const BEFORE_DECLARATIONS: &str = "game g\n";
const BEFORE_ABBREVIATION: &str = "game g\nlet ";
const BEFORE_EXPRESSION: &str = "game g\nlet e = ";
const BEFORE_TUPLE: &str = "game g\nmove ";

/// Whole declarations, with parentheses around each such remainder. Their meaning is the same.
pub fn set_off_remainders(declarations: &str, grammar: Grammar) -> String {
    let mut remainders = Remainders::in_file(declarations, grammar);
    if remainders.places.is_empty() {
        remainders = Remainders::after(BEFORE_DECLARATIONS, declarations, grammar);
    }
    remainders.set_off(declarations, 0)
}

/// The remainders of one text that have to be set off.
#[derive(Clone, Default)]
pub(crate) struct Remainders {
    places: BTreeSet<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    start: usize,
    end: usize,
}

impl Remainders {
    pub fn in_file(text: &str, grammar: Grammar) -> Remainders {
        Remainders::after("", text, grammar)
    }

    pub fn in_abbreviation(text: &str, grammar: Grammar) -> Remainders {
        Remainders::after(BEFORE_ABBREVIATION, text, grammar)
    }

    pub fn in_expression(text: &str, grammar: Grammar) -> Remainders {
        Remainders::after(BEFORE_EXPRESSION, text, grammar)
    }

    pub fn in_tuple(text: &str, grammar: Grammar) -> Remainders {
        Remainders::after(BEFORE_TUPLE, text, grammar)
    }

    fn after(opening: &str, text: &str, grammar: Grammar) -> Remainders {
        let mut places = BTreeSet::new();
        for span in remainders_like_congruences(&[opening, text].concat(), grammar) {
            places.insert(Place {
                start: span.start - opening.len(),
                end: span.end - opening.len(),
            });
        }
        Remainders { places }
    }

    pub fn contains(&self, span: &Span) -> bool {
        self.places.contains(&Place {
            start: span.start,
            end: span.end,
        })
    }

    /// The piece of the text that starts at this offset, with the parentheses added.
    pub fn set_off(&self, piece: &str, offset: usize) -> String {
        let from = |start| Place { start, end: 0 };
        let mut parentheses = Vec::new();
        for place in self.places.range(from(offset)..from(offset + piece.len())) {
            parentheses.push((place.start - offset, '('));
            parentheses.push((place.end - offset, ')'));
        }
        parentheses.sort_unstable();
        let mut shown = String::new();
        let mut copied = 0;
        for (place, parenthesis) in parentheses {
            shown += &piece[copied..place];
            shown.push(parenthesis);
            copied = place;
        }
        shown + &piece[copied..]
    }
}
