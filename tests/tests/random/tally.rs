//! What a settled puzzle has reached: kinds of evidence, rules within them, and forms of the language.

use crate::puzzle::Puzzle;
use crate::term::{RECURSIVE, Term};
use serde_json::Value;
use std::collections::BTreeSet;

/// A few hundred games reach each of these.
pub const COMMON: [&str; 12] = [
    "table",
    "large_table",
    "grundy_table",
    "period",
    "move by evaluation",
    "invariant by automata",
    "invariant by induction",
    "lemmas by automata",
    "lemmas by induction",
    "a general case",
    "lists of a fixed length",
    "lists as codes",
];

/// With `COMMON` and `KEYS`, these are all the kinds. The search never writes a move whose proof is by automata.
const RARER: [&str; 9] = [
    "move by induction",
    "a general case beside fixed ones",
    "a case for each of several lengths",
    "a counterexample from an invariant or lemmas",
    "an invariant for P",
    "an invariant for grundy",
    "automata that read digits",
    "Fibonacci numerals",
    "a base other than 2",
];

/// What a key shows, if it stands within the other and holds something.
const KEYS: [(&str, &str, &str); 32] = [
    ("table", "p", "a table's entry `p`"),
    ("table", "n", "a table's entry `n`"),
    ("table", "terminal", "a table's entry `terminal`"),
    ("table", "grundy", "a table's entry `grundy`"),
    ("period", "rare", "period with rare values"),
    ("invariant", "region", "a region"),
    ("invariant", "renamings", "renamings"),
    ("invariant", "abbreviation", "an abbreviation"),
    ("automata", "given", "a given predicate"),
    ("numeration", "supplied", "a supplied numeration"),
    ("lemmas", "given", "a given predicate in lemmas"),
    ("lemmas", "recursive", "a function of the proof's own"),
    ("lemma", "values", "a lemma `values`"),
    ("values", "below", "a lemma `values` with `below`"),
    ("lemma", "functions", "a lemma `functions`"),
    ("lemma", "root", "a lemma `root`"),
    ("lemma", "ends", "a lemma `ends`"),
    ("lemma", "recursion", "a lemma `recursion`"),
    ("recursion", "ensures", "a lemma `recursion` with `ensures`"),
    ("lemma", "fact", "a lemma `fact`"),
    ("lemma", "claim", "a lemma `claim`"),
    ("induction", "lemmas", "a lemma in a derivation"),
    ("", "define", "a step `define`"),
    ("", "use", "a step `use`"),
    ("", "induct", "a step `induct`"),
    ("", "congruence", "a step `congruence`"),
    ("", "obtain", "a step `obtain`"),
    ("", "witness", "a step `witness`"),
    ("", "linear", "a step `linear`"),
    ("", "resolve", "a step `resolve`"),
    ("", "unfold", "a step `unfold`"),
    ("", "cases", "a step `cases`"),
];

const AXIOMS: [&str; 17] = [
    "product",
    "if",
    "div",
    "xor",
    "and",
    "or",
    "odd_part",
    "popcount",
    "bit_length",
    "isqrt",
    "pow",
    "digit-step",
    "valuation-step",
    "fib-step",
    "gcd-step",
    "floor_sqrt-root",
    "floor_phi-root",
];

const ABOUT_DIGITS: [&str; 6] = [
    "digit",
    "valuation",
    "pow",
    "popcount",
    "bit_length",
    "odd_part",
];

pub fn all_kinds() -> impl Iterator<Item = &'static str> {
    COMMON
        .into_iter()
        .chain(RARER)
        .chain(KEYS.map(|(.., kind)| kind))
}

/// The kinds of evidence in a certificate, such as `invariant by automata`, and the axioms that it uses.
pub fn kinds(puzzle: &Puzzle, certificate: &Value) -> BTreeSet<String> {
    let mut kinds = BTreeSet::new();
    let cases = certificate["cases"].as_array().unwrap();
    for case in cases {
        let (kind, evidence) = case["evidence"].as_object().unwrap().iter().next().unwrap();
        let proof = evidence.get("by").map(|by| match by {
            Value::Object(by) => by.keys().next().unwrap(),
            _ => "evaluation",
        });
        kinds.insert(proof.map_or(kind.clone(), |proof| format!("{kind} by {proof}")));
        walk("evidence", &case["evidence"], &mut kinds);
    }

    let in_a_case = |pointer| cases.iter().any(|case| case.pointer(pointer).is_some());
    let is_general = cases.iter().any(|case| case.get("params").is_none());
    let is_open = |(_, length): &(char, Term)| length.mentions('n') && puzzle.set.is_empty();
    let is_open = puzzle.lengths.iter().any(is_open);
    let has_formula = in_a_case("/evidence/invariant") || in_a_case("/evidence/lemmas");
    let has_digits = heads(puzzle)
        .iter()
        .any(|head| ABOUT_DIGITS.contains(&head.as_str()));
    let others = [
        (is_general, "a general case"),
        (
            is_general && cases.len() > 1,
            "a general case beside fixed ones",
        ),
        (
            !puzzle.lengths.is_empty() && !is_open,
            "lists of a fixed length",
        ),
        (is_open && is_general, "lists as codes"),
        (
            is_open && cases.len() > 1,
            "a case for each of several lengths",
        ),
        (
            has_formula && in_a_case("/counterexample"),
            "a counterexample from an invariant or lemmas",
        ),
        (
            in_a_case("/evidence/invariant/formula/p"),
            "an invariant for P",
        ),
        (
            in_a_case("/evidence/invariant/formula/grundy"),
            "an invariant for grundy",
        ),
        (
            has_digits && in_a_case("/evidence/invariant/by/automata"),
            "automata that read digits",
        ),
    ];
    kinds.extend(
        others
            .iter()
            .filter(|(is_met, _)| *is_met)
            .map(|(_, kind)| kind.to_string()),
    );
    kinds
}

fn walk(outer: &str, value: &Value, kinds: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        walk(outer, item, kinds);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let is_empty = inner.is_null() || inner.as_array().is_some_and(Vec::is_empty);
        let shown = KEYS.iter().filter(|(within, name, _)| {
            name == key && (*within == outer || within.is_empty()) && !is_empty
        });
        kinds.extend(shown.map(|(.., kind)| kind.to_string()));
        kinds.extend(match (key.as_str(), inner[0].as_str()) {
            ("use", Some(name)) if AXIOMS.contains(&name) => Some(format!("the axiom `{name}`")),
            ("numeration", _) if inner == "fibonacci" => Some("Fibonacci numerals".into()),
            ("base", _) if inner != 2 => Some("a base other than 2".into()),
            _ => None,
        });
        walk(key, inner, kinds);
    }
}

/// The operations in the statement, by their names in prefix form.
fn heads(puzzle: &Puzzle) -> BTreeSet<String> {
    let (mut stated, mut heads) = (puzzle.stated(), BTreeSet::new());
    let bodies: Vec<_> = stated.lets.iter().map(|(_, body)| body.clone()).collect();
    for term in stated.terms().into_iter().map(|term| &*term).chain(&bodies) {
        term.map(&mut |term| {
            let is_about_lists = term.parts().iter().any(Term::is_list);
            heads.insert(match term.head() {
                "=" | "!=" if is_about_lists => "a comparison of lists".into(),
                "<=<=" if is_about_lists => "a range between lists".into(),
                _ if term.links().is_some() => "a chain".into(),
                "exists" | "all" if term.parts().iter().any(|part| part.head() == "from") => {
                    "a quantifier with no bound".into()
                }
                head => head.to_string(),
            });
            term
        });
    }
    heads.retain(|head| {
        !head.is_empty() && !stated.lets.iter().any(|(call, _)| call.head() == head)
    });
    heads
}

/// The forms of the language in the statement.
pub fn forms(puzzle: &Puzzle) -> BTreeSet<String> {
    let stated = puzzle.stated();
    let has_let = |test: &dyn Fn(&Term, &Term) -> bool| {
        stated.lets.iter().any(|(call, body)| test(call, body))
    };
    let declarations = [
        (!stated.params.is_empty(), "param"),
        (has_let(&|call, _| !RECURSIVE.contains(&call.head())), "let"),
        (has_let(&|call, _| call.head() == "r"), "let rec"),
        (
            has_let(&|call, _| call.head() == "s"),
            "a group, with a condition",
        ),
        (
            has_let(&|call, _| call.is_list()),
            "a let that gives a list",
        ),
        (
            has_let(&|_, body| ["P", "N"].contains(&body.head())),
            "a let that consults",
        ),
        (stated.position != Term::default(), "position with where"),
        (stated.lengths.len() > 1, "two lists"),
        (!stated.octal.is_empty(), "octal"),
        (stated.has_sums(), "a move to a sum"),
        (stated.misere, "play misere"),
        (stated.admits != Term::default(), "claim with for"),
        (stated.fails, "fails"),
        (!stated.by_move.is_empty(), "by move"),
        (!stated.has_free_coordinates(), "only named positions"),
        (!stated.set.is_empty(), "--set"),
        (stated.up_to.is_some(), "--up-to"),
    ];
    let mut forms = heads(puzzle);
    forms.extend(
        declarations
            .iter()
            .filter(|(is_met, _)| *is_met)
            .map(|(_, form)| form.to_string()),
    );
    forms
}
