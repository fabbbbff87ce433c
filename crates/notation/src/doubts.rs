//! Text that the grammar reads in one way, and whose surroundings suggest that it was meant in another.

use crate::fault::{Fault, Result};
use crate::parse::Trees;
use crate::token::{Gap, SubscriptedName, Token};
use crate::tree::{Kind, Node};
use crate::warning::{Doubt, Warning};
use std::collections::HashSet;

/// `min(n, 1,000)` would be the least of n, 1 and 0.
pub(crate) fn check_commas(tokens: &[Token]) -> Result<()> {
    for window in tokens.windows(3) {
        if let [thousands, comma, zeros] = window
            && thousands.is_numeral()
            && !thousands.text.starts_with('0')
            && (comma.text.as_str(), zeros.text.as_str()) == (",", "000")
            && zeros.gap == Gap::None
        {
            let place = thousands.place.start..zeros.place.end;
            return Err(Fault::Thousands(thousands.text.clone()).at(&place));
        }
    }
    Ok(())
}

/// Hints are left out, since they are no part of a statement.
pub(crate) fn warnings(trees: &Trees) -> Vec<Warning> {
    let mut warnings = builtins_before_own(trees);
    warnings.extend(idle_conditions(&trees.declarations));
    for node in trees.declarations.iter().flat_map(Node::descendants) {
        match node.kind {
            Kind::Quantifier => warnings.extend(wide_quantifier(node)),
            Kind::Follower => warnings.extend(xor_of_positions(node)),
            _ => {}
        }
    }
    warnings
}

/// The name that a `param` or a `let` declares.
fn declared(declaration: &Node) -> Option<&str> {
    let name = declaration.child(Kind::NewName)?;
    ["param", "let"]
        .contains(&declaration.word())
        .then(|| name.word())
}

/// A paper may say what its `G` or `fib` is after the theorem that uses it.
fn builtins_before_own(trees: &Trees) -> Vec<Warning> {
    let in_proofs = trees.proofs.iter().flat_map(|proof| &proof.items);
    let mut unseen: HashSet<&str> = in_proofs.filter_map(declared).collect();
    let mut warnings = Vec::new();
    for declaration in trees.declarations.iter().rev() {
        for node in declaration.descendants() {
            let is_builtin = [Kind::Value, Kind::Builtin, Kind::Golden].contains(&node.kind);
            if is_builtin && unseen.contains(node.word()) {
                warnings.push(Doubt::BuiltinBeforeOwn(node.word().into()).at(&node.place));
            }
        }
        unseen.extend(declared(declaration));
    }
    warnings
}

/// `param k param m where k = 4m + 3` says nothing of k in a statement that has no m.
fn idle_conditions(declarations: &[Node]) -> Vec<Warning> {
    let is_param = |declaration: &&Node| declaration.word() == "param";
    let params: HashSet<&str> = declarations
        .iter()
        .filter(is_param)
        .filter_map(declared)
        .collect();
    let mut mentioned = HashSet::new();
    let mut idle = Vec::new();
    for declaration in declarations.iter().rev() {
        match declared(declaration) {
            Some(name) if is_param(&declaration) && !mentioned.contains(name) => {
                idle.extend(declaration.child(Kind::Where).map(|clause| (name, clause)));
            }
            _ => mentioned.extend(names_in(declaration)),
        }
    }
    let mut warnings = Vec::new();
    for (name, clause) in idle {
        let is_restricted = |other: &String| {
            other != name && params.contains(other.as_str()) && mentioned.contains(other)
        };
        if let Some(other) = names_in(clause).into_iter().find(is_restricted) {
            let doubt = Doubt::IdleCondition {
                idle: name.into(),
                other,
            };
            warnings.push(doubt.at(&clause.place));
        }
    }
    warnings
}

/// The names that a node uses. An entry such as `x_i` uses both x and i.
fn names_in(node: &Node) -> Vec<String> {
    let mut names = Vec::new();
    for inner in node.descendants() {
        match (inner.kind, SubscriptedName::of(inner.word())) {
            (Kind::Entry, Some(entry)) => {
                names.push(entry.list);
                names.extend(entry.factors.into_iter().map(String::from));
            }
            (Kind::Name | Kind::Natural, _) => names.push(inner.word().into()),
            _ => {}
        }
    }
    names
}

/// `exists m: n = 3m iff P` holds at every N-position, since some m makes the left side false.
fn wide_quantifier(quantifier: &Node) -> Option<Warning> {
    let [ranges, body] = quantifier.children()[..] else {
        return None;
    };
    let sides = match (quantifier.word(), body.kind) {
        ("exists", Kind::Iff) => body.children(),
        ("exists", Kind::Implies) | ("all", Kind::Iff) => body.children().split_off(1),
        _ => return None,
    };
    let mut bound = ranges.descendants();
    bound.retain(|node| node.kind == Kind::NewName);
    let bound: HashSet<&str> = bound.into_iter().map(Node::word).collect();
    let is_apart = |side: &&Node| {
        !names_in(side)
            .iter()
            .any(|name| bound.contains(name.as_str()))
    };
    let connective = body.tokens()[0];
    let doubt = Doubt::WideQuantifier {
        quantifier: quantifier.word().into(),
        connective: if body.kind == Kind::Iff {
            "iff"
        } else {
            "implies"
        }
        .into(),
    };
    sides
        .iter()
        .any(is_apart)
        .then(|| doubt.at(&connective.place))
}

/// Many papers write `⊕` for the sum of two games.
fn xor_of_positions(follower: &Node) -> Option<Warning> {
    let [term] = follower.children()[..] else {
        return None;
    };
    let is_like_sum = term.kind == Kind::Bitwise
        && term.word() == "xor"
        && term.children().iter().all(|part| part.kind == Kind::Group);
    is_like_sum.then(|| Doubt::XorOfPositions.at(&term.place))
}
