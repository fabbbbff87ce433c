//! All that is trusted about the operations, beyond the normal forms.
//!
//! An axiom speaks of a partial operation only where it is defined, so it holds whichever integers the undefined terms
//! stand for.

use super::schema::{Schema, Schemas};
use super::written::Lemma;
use crate::error::Result;
use mexcheck_language::meaning::Scope;
use mexcheck_language::syntax::Grammar;

/// The statement holds for all integer values of the variables.
struct Axiom {
    name: &'static str,
    vars: &'static [&'static str],
    statement: &'static str,
}

const AXIOMS: [Axiom; 11] = [
    Axiom {
        name: "product",
        vars: &["a", "b"],
        statement: "a >= 0 and b >= 0 implies a * b >= 0",
    },
    Axiom {
        name: "if",
        vars: &["a", "b", "c"],
        statement: "(a < 0 or (if a >= 0 then b else c) = b) and (a >= 0 or (if a >= 0 then b else c) = c)",
    },
    Axiom {
        name: "div",
        vars: &["a", "b"],
        statement: "b >= 1 implies 0 <= a mod b < b",
    },
    Axiom {
        name: "xor",
        vars: &["a", "b"],
        statement: "a xor b = 2 * ((a div 2) xor (b div 2)) + ((a + b) mod 2)",
    },
    Axiom {
        name: "and",
        vars: &["a", "b"],
        statement: "2 * (a & b) = a + b - (a xor b)",
    },
    Axiom {
        name: "or",
        vars: &["a", "b"],
        statement: "2 * (a | b) = a + b + (a xor b)",
    },
    Axiom {
        name: "odd_part",
        vars: &["a"],
        statement: "a >= 1 implies odd_part(a) = (if a mod 2 = 0 then odd_part(a div 2) else a)",
    },
    Axiom {
        name: "popcount",
        vars: &["a"],
        statement: "a >= 1 implies popcount(a) = popcount(a div 2) + (a mod 2)",
    },
    Axiom {
        name: "bit_length",
        vars: &["a"],
        statement: "a >= 1 implies bit_length(a) = bit_length(a div 2) + 1",
    },
    Axiom {
        name: "isqrt",
        vars: &["a"],
        statement: "a >= 0 implies 0 <= a - isqrt(a) * isqrt(a) <= 2 * isqrt(a)",
    },
    Axiom {
        name: "pow",
        vars: &["a", "b"],
        statement: "b >= 0 implies pow(a, b) = (if b = 0 then 1 else a * pow(a, b - 1))",
    },
];

/// Those that version 2 adds. A lemma's name has no hyphen, so these take none that an old lemma may have.
const LATER_AXIOMS: [Axiom; 6] = [
    Axiom {
        name: "digit-step",
        vars: &["a", "b", "c"],
        statement: "a >= 0 and b >= 2 and c >= 0 implies digit(a, b, c) = (if c = 0 then a mod b else digit(a div b, b, c - 1))",
    },
    Axiom {
        name: "valuation-step",
        vars: &["a", "b"],
        statement: "a >= 1 and b >= 2 implies valuation(a, b) = (if a mod b = 0 then valuation(a div b, b) + 1 else 0)",
    },
    Axiom {
        name: "fib-step",
        vars: &["a"],
        statement: "a >= 0 implies fib(a) = (if a <= 1 then a else fib(a - 1) + fib(a - 2))",
    },
    Axiom {
        name: "gcd-step",
        vars: &["a", "b"],
        statement: "a >= 0 and b >= 0 implies gcd(a, b) = (if b = 0 then a else gcd(b, a mod b))",
    },
    Axiom {
        name: "floor_sqrt-root",
        vars: &["a", "b"],
        statement: "a >= 0 and b >= 0 implies floor_sqrt(a, b) = isqrt(a * a * b)",
    },
    Axiom {
        name: "floor_phi-root",
        vars: &["a"],
        statement: "a >= 0 implies floor_phi(a) = (a + isqrt(5 * a * a)) div 2",
    },
];

/// The axioms of version 1, by name.
pub fn axioms() -> Result<Schemas> {
    axioms_of(Grammar::First)
}

/// The axioms of the version whose text is in this grammar.
pub fn axioms_of(grammar: Grammar) -> Result<Schemas> {
    let later = LATER_AXIOMS.iter().filter(|_| grammar != Grammar::First);
    let mut schemas = Schemas::new();
    for axiom in AXIOMS.iter().chain(later) {
        schemas.insert(axiom.name.into(), axiom.read()?);
    }
    Ok(schemas)
}

impl Axiom {
    /// An axiom has a scope of its own, so that no name of the user's can change it. Its variables then share their
    /// numbers with others, which does no harm, since rule `use` binds every one.
    fn read(&self) -> Result<Schema> {
        let lemma = Lemma {
            all: self.vars.iter().map(|name| name.to_string()).collect(),
            statement: self.statement.into(),
            ..Lemma::default()
        };
        let mut scope = Scope::default();
        scope.allow_new_forms();
        Schema::read(&mut scope, &lemma)
    }
}
