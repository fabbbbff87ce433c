//! Proofs by induction: lemmas about all integers, then a derivation for each obligation.
//!
//! A lemma may use those before it, and itself where its measure is a smaller natural number. Parameters are the same
//! throughout, so every lemma holds by strong induction on its measure.

mod derivation;
pub mod normal;
pub mod polynomial;

use self::{normal::*, polynomial::Polynomial};
use crate::prelude::*;
use std::rc::Rc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Proof {
    /// Abbreviations for the lemmas, such as `s(y) = 2 * y`.
    pub lets: Vec<String>,
    pub lemmas: Vec<Lemma>,
    /// The name of each obligation, with its derivation.
    pub obligations: Vec<(String, Vec<Step>)>,
}

/// For all integers `all` there are integers `exists` that satisfy the statement.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Lemma {
    pub name: String,
    pub all: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exists: Vec<String>,
    pub statement: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    pub steps: Vec<Step>,
}

/// Step n, counted from 1, gives fact n. Fact 0 is the negation of the goal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// A name and a term.
    Define(String, String),
    /// An axiom or lemma, and a tuple of terms.
    Use(String, String),
    /// A tuple of terms.
    Induct(String),
    /// An atom, and a tuple of other arguments.
    Congruence(String, String),
    /// A fact, and a new name for each of its `exists`.
    Obtain(usize, Vec<String>),
    /// A fact, and terms for each of its `all`.
    Witness(usize, Vec<Vec<String>>),
    /// Factors and literals.
    Linear(Vec<(u32, Literal)>),
    /// Literals, and the facts that contradict them.
    Resolve(Vec<Literal>, Vec<usize>),
}

/// `n` says that the term which step n defines is at least 0, and `-n` that it is below 0.
pub type Literal = i32;

objects!(Proof, Lemma);

/// All that is trusted about the operations, for all integers a, b and c.
const AXIOMS: [(&str, usize, &str); 11] = [
    ("product", 2, "a >= 0 and b >= 0 implies a * b >= 0"),
    (
        "if",
        3,
        "(a < 0 or (if a >= 0 then b else c) = b) and (a >= 0 or (if a >= 0 then b else c) = c)",
    ),
    ("div", 2, "b >= 1 implies 0 <= a mod b < b"),
    (
        "xor",
        2,
        "a xor b = 2 * ((a div 2) xor (b div 2)) + ((a + b) mod 2)",
    ),
    ("and", 2, "2 * (a & b) = a + b - (a xor b)"),
    ("or", 2, "2 * (a | b) = a + b + (a xor b)"),
    (
        "odd_part",
        1,
        "a >= 1 implies odd_part(a) = (if a mod 2 = 0 then odd_part(a div 2) else a)",
    ),
    (
        "popcount",
        1,
        "a >= 1 implies popcount(a) = popcount(a div 2) + (a mod 2)",
    ),
    (
        "bit_length",
        1,
        "a >= 1 implies bit_length(a) = bit_length(a div 2) + 1",
    ),
    (
        "isqrt",
        1,
        "a >= 0 implies 0 <= a - isqrt(a) * isqrt(a) <= 2 * isqrt(a)",
    ),
    (
        "pow",
        2,
        "b >= 0 implies pow(a, b) = (if b = 0 then 1 else a * pow(a, b - 1))",
    ),
];

/// A lemma or axiom as parsed: the formula holds for all integer values of the variables.
#[derive(Clone, Debug)]
pub struct Schema {
    pub vars: Vec<Var>,
    pub formula: Expr,
    pub measure: Option<Expr>,
}

impl Schema {
    pub fn read(scope: &mut Scope, lemma: &Lemma) -> Result<Schema> {
        let vars = lemma
            .all
            .iter()
            .map(|name| scope.bind(name))
            .collect::<Result<Vec<_>>>()?;
        let measure = lemma
            .measure
            .as_ref()
            .map(|text| scope.term(text))
            .transpose()?;
        let witnesses = lemma
            .exists
            .iter()
            .map(|name| scope.bind(name))
            .collect::<Result<Vec<_>>>()?;
        let mut formula = scope.condition(&lemma.statement)?;
        scope.hide(&[&vars[..], &witnesses].concat());
        for &var in witnesses.iter().rev() {
            // No text gives a range without ends. Here it stands for all integers.
            formula = Expr::exists(
                &[Range {
                    var,
                    domain: Domain::Between,
                    terms: vec![],
                }],
                formula,
            )
            .limited()?;
        }
        Ok(Schema {
            vars,
            formula,
            measure,
        })
    }

    /// The axioms, by name. They have no free variable, so a scope of their own does no harm.
    pub fn axioms() -> Result<BTreeMap<String, Schema>> {
        let read = |(name, arity, statement): (&str, usize, &str)| {
            let all = ["a", "b", "c"][..arity]
                .iter()
                .map(|&name| name.into())
                .collect();
            let lemma = Lemma {
                all,
                statement: statement.into(),
                ..Lemma::default()
            };
            Ok((name.into(), Schema::read(&mut Scope::default(), &lemma)?))
        };
        AXIOMS.into_iter().map(read).collect()
    }
}

pub fn check(context: &mut Context, obligations: &[Obligation], proof: &Proof) -> Result<()> {
    context.used.insert("induction");
    let within = |what: String| {
        move |error: Error| Error::new(error.rule(), format!("{what}: {}", error.message()))
    };
    proof
        .lets
        .iter()
        .try_for_each(|text| context.scope.abbreviate(text))?;
    let mut known = context
        .budget
        .spend(200_000)
        .and_then(|()| Schema::axioms())?;
    for lemma in &proof.lemmas {
        let place = format!("lemma `{}`", lemma.name.escape_default());
        let is_name = !lemma.name.is_empty()
            && lemma
                .name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_');
        ensure!(
            is_name && !known.contains_key(&lemma.name),
            "lemma",
            "{place}: this name is malformed or taken"
        );
        context
            .budget
            .reserve(1024 * (lemma.all.len() + lemma.exists.len()) as u64)?;
        let schema = Schema::read(&mut context.scope, lemma).map_err(within(place.clone()))?;
        derivation::check(context, &known, &schema, &lemma.steps).map_err(within(place))?;
        known.insert(lemma.name.clone(), schema);
    }
    let given: BTreeMap<_, _> = proof
        .obligations
        .iter()
        .map(|(name, steps)| (name, steps))
        .collect();
    ensure!(
        given.len() == proof.obligations.len(),
        "derivation",
        "an obligation has two derivations"
    );
    for obligation in obligations {
        let place = format!("obligation `{}`", obligation.name());
        let Some(steps) = given.get(&obligation.name()) else {
            reject!("derivation", "{place} has no derivation")
        };
        let vars = context.statement.game.coordinates.clone();
        let goal = Schema {
            vars,
            formula: obligation.formula.clone(),
            measure: None,
        };
        derivation::check(context, &known, &goal, steps).map_err(within(place))?;
    }
    Ok(())
}
