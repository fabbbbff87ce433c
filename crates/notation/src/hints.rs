//! Hints as the search takes them: each in its parts, with its formulas in the checker's grammar.
//!
//! | module | job |
//! |---|---|
//! | `write` | Makes them from the trees of a `proof`. |
//! | `lemma_names` | Checks that `using` names lemmas that there are. |
//! | `given` | Reads those that replace a guess of the search, such as the invariant, as trees of one statement. |

mod given;
mod lemma_names;
mod write;

pub use given::{Counterexample, Given, GivenFunction};
pub(crate) use given::{FunctionText, GivenText};
pub(crate) use write::{Decreasing, Proof};

use crate::ascii::AsciiNames;
use crate::assemble::without_truths;
use crate::excerpt::Excerpt;
use crate::fault::Result;
use crate::measure::Measure;
use crate::token::Token;
use crate::write::Writer;
use crate::{parse, scan};
use mexcheck::obligation::ObligationKind;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Term;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

/// The lemmas that every proof may use.
pub const LIBRARY: &str = include_str!("library.lemmas");

/// What the user has written to help the search with one claim.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Those of the whole file.
    pub(crate) measures: Vec<Measure>,
    /// The `let`s and lemmas that follow `proof NAME`, after the file's `let`s that only the proof uses.
    pub proof: Option<Vec<ProofItem>>,
    /// The groups of recursive functions that only the proof needs, each function without its `let rec`. They see the
    /// statement's `let`s, and the items of the proof see them.
    pub recursive: Vec<Vec<Excerpt>>,
    /// They see all those `let`s and lemmas.
    pub obligations: Vec<ObligationHint>,
    pub(crate) given: GivenText,
}

impl Hints {
    /// Whether a lemma is about a list. The proof is then one for every length, and of no use at a given one.
    pub fn need_codes(&self) -> bool {
        self.proof.iter().flatten().any(|item| match item {
            ProofItem::Lemma(lemma) => lemma.variables.iter().any(|each| each.length.is_some()),
            ProofItem::Let { .. } => false,
        })
    }

    /// The terms of each `measure` that applies to the statement, in its parameters and coordinates. The variable of a
    /// range inside a term has a number that the statement's scope does not know.
    pub fn measures(&self, statement: &Statement) -> Vec<Vec<Term>> {
        let mut found = Vec::new();
        if self.given.measure.is_some()
            && let Ok(given) = self.given(statement)
        {
            found.extend(given.measure);
        }
        for measure in &self.measures {
            found.extend(measure.in_statement(statement));
        }
        found
    }
}

#[derive(Clone, Debug)]
pub enum ProofItem {
    Let {
        name: Excerpt,
        /// All that follows `let`.
        definition: Excerpt,
    },
    Lemma(Box<Lemma>),
}

#[derive(Clone, Debug)]
pub struct Lemma {
    pub name: Excerpt,
    pub variables: Vec<Variable>,
    pub over_integers: bool,
    pub premise: Option<Excerpt>,
    /// The names after an `exists` with no range.
    pub witnesses: Vec<Excerpt>,
    pub conclusion: Excerpt,
    /// What follows `by`.
    pub method: Option<Method>,
    pub advice: Advice,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Excerpt,
    /// The n of a list `w[1..n]`. It may use the parameters and the earlier variables.
    pub length: Option<Excerpt>,
}

#[derive(Clone, Debug)]
pub enum Method {
    /// The lemma may use itself where the sum of these terms is smaller.
    Induction(Vec<Excerpt>),
    Automata,
    Table,
}

/// How to derive a lemma or an obligation.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub using: Vec<Instance>,
    /// Conditions to split on.
    pub cases: Vec<Excerpt>,
    /// Terms for an `exists`.
    pub tries: Vec<Excerpt>,
}

/// An axiom, an earlier lemma, or the hypothesis of the induction.
#[derive(Clone, Debug)]
pub struct Instance {
    pub lemma: Excerpt,
    /// None at all, or one for each of its variables.
    pub arguments: Vec<Excerpt>,
    /// The names after `as`: none at all, or one for each number that the lemma says to exist.
    pub witnesses: Vec<Excerpt>,
}

/// What follows `obligation` or `winning move`. Its formulas see the coordinates.
#[derive(Clone, Debug)]
pub struct ObligationHint {
    /// The obligations that it is for. With none, it is for all.
    pub kinds: Vec<ObligationKind>,
    pub move_number: Option<usize>,
    /// The names in it that may stand for a variable which the obligation binds, such as the choice of a move.
    pub inner_names: Vec<String>,
    pub advice: Advice,
    /// What to move to: each is one position or the parts of a sum, as tuples in parentheses.
    pub targets: Vec<Vec<Excerpt>>,
    pub(crate) place: Range<usize>,
}

impl ProofItem {
    /// The `let` with these tokens.
    pub(crate) fn abbreviation(file: &Arc<str>, tokens: &[Token]) -> ProofItem {
        ProofItem::Let {
            name: Excerpt::new(file, [&tokens[1..2]]),
            definition: Excerpt::new(file, [&without_truths(&tokens[1..])[..]]),
        }
    }
}

/// Reads the `let`s and lemmas of the library. Their names are left for the checker's parser to resolve.
pub fn read_proof(text: &str) -> Result<Vec<ProofItem>> {
    let tokens = scan::scan(text)?.tokens;
    let names = AsciiNames::new(&tokens);
    let trees = parse::proof(text, tokens)?;
    let mut writer = Writer::new(text, &names);
    let proof = Proof::write(&trees, &BTreeSet::new(), &mut writer, &names, &text.into())?;
    Ok(proof.items)
}
