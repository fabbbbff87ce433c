//! The source of the Lean library, which goes into every package.

macro_rules! files {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../", $path)))),*]
    };
}

/// Each path with its text.
pub const FILES: &[(&str, &str)] = files![
    "Mexcert.lean",
    "Mexcert/Automata.lean",
    "Mexcert/Automata/Automaton.lean",
    "Mexcert/Automata/Fibonacci.lean",
    "Mexcert/Automata/Numeration.lean",
    "Mexcert/Automata/Primitive.lean",
    "Mexcert/Automata/Product.lean",
    "Mexcert/Automata/Projection.lean",
    "Mexcert/Automata/Rewrite.lean",
    "Mexcert/Claim.lean",
    "Mexcert/Code.lean",
    "Mexcert/Derivation.lean",
    "Mexcert/Derivation/Atoms.lean",
    "Mexcert/Derivation/Axioms.lean",
    "Mexcert/Derivation/Fact.lean",
    "Mexcert/Derivation/Normalize.lean",
    "Mexcert/Derivation/Polynomial.lean",
    "Mexcert/Derivation/Unfolding.lean",
    "Mexcert/Evaluate.lean",
    "Mexcert/Exchange.lean",
    "Mexcert/Followers.lean",
    "Mexcert/Invariant.lean",
    "Mexcert/Invariant/Values.lean",
    "Mexcert/Known.lean",
    "Mexcert/Lemmas.lean",
    "Mexcert/Lemmas/Definitions.lean",
    "Mexcert/Lemmas/Ends.lean",
    "Mexcert/Lemmas/Fact.lean",
    "Mexcert/Lemmas/Recursion.lean",
    "Mexcert/Listing.lean",
    "Mexcert/Load.lean",
    "Mexcert/Meaning.lean",
    "Mexcert/MoveArgument.lean",
    "Mexcert/Obligation.lean",
    "Mexcert/Period.lean",
    "Mexcert/Period/Mex.lean",
    "Mexcert/Period/Octal.lean",
    "Mexcert/Period/Progression.lean",
    "Mexcert/Period/Rare.lean",
    "Mexcert/Rules.lean",
    "Mexcert/Simplify.lean",
    "Mexcert/Substitution.lean",
    "Mexcert/Syntax.lean",
    "Mexcert/Table.lean",
    "Mexcert/Theory.lean",
    "Mexcert/Tree.lean",
    "MexcertNative.lean",
];
