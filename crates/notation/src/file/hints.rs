//! Gathers the hints for one claim: its `proof`, and what the rest of the file says that bears on it.

use super::GameFile;
use crate::assemble::{assemble, without_truths};
use crate::declaration::{Declaration, needed};
use crate::excerpt::Excerpt;
use crate::fault::{Fault, Result};
use crate::hints::{FunctionText, Hints, Proof, ProofItem};
use crate::measure::Measure;
use crate::token::Token;
use crate::tree::Node;
use mexcheck_language::syntax::Grammar;
use std::collections::HashSet;

impl GameFile {
    /// The hints for a claim, or for the bare rules.
    pub fn hints(&self, claim: Option<&str>) -> Hints {
        let mut hints = Hints::default();
        for terms in &self.measures {
            hints.measures.push(self.measure(terms));
        }
        if let Some(proof) = claim.and_then(|claim| self.proofs.get(claim)) {
            let mut items = self.missing_lets(claim, &proof.tokens);
            items.extend_from_slice(&proof.items);
            hints.proof = Some(items);
            hints.obligations.clone_from(&proof.obligations);
            hints.given = proof.given.clone();
        }
        hints.given.decreasing = self.decreasing_in(claim);
        hints
    }

    /// What a proof may say depends on its claim.
    pub(super) fn check_proof(&self, claim: &str, proof: &Proof, heading: &Node) -> Result<()> {
        let missing = self.missing(Some(claim), &proof.tokens);
        if missing.iter().any(|other| other.group.is_some()) {
            return Err(Fault::RecursionInProof.at(&heading.place));
        }
        if let Some(counterexample) = &proof.given.counterexample
            && !self.fails(claim)
        {
            return Err(Fault::CounterexampleOfTruth.at(&counterexample.position.place()));
        }
        for FunctionText { name, .. } in &proof.given.functions {
            if !self.has_recursive(Some(claim), name.text()) {
                return Err(Fault::NoRecursiveFunction(name.text().into()).at(&name.place()));
            }
        }
        // An octal code stands for moves that only the checker counts.
        let is_octal = self.declarations.iter().any(|any| any.keyword() == "octal");
        let moves = self.declarations.iter();
        let moves = moves.filter(|any| any.keyword() == "move").count();
        for hint in &proof.obligations {
            if let Some(number) = hint.move_number
                && (number == 0 || number > moves && !is_octal)
            {
                return Err(Fault::NoMove(number.to_string()).at(&hint.place));
            }
        }
        Ok(())
    }

    fn has_recursive(&self, claim: Option<&str>, name: &str) -> bool {
        let mut stated = self.needed(claim, &[]).into_iter();
        stated.any(|other| other.group.is_some() && other.name() == name)
    }

    /// The parameters and `let`s that these tokens of a hint use, and that the statement lacks.
    fn missing(&self, claim: Option<&str>, hint: &[Token]) -> Vec<&Declaration> {
        let optional = |hint: &[Token]| {
            let mut declarations = self.needed(claim, hint);
            declarations.retain(|declaration| declaration.is_optional());
            declarations
        };
        let stated: HashSet<&str> = optional(&[]).into_iter().map(Declaration::name).collect();
        let mut used = optional(hint);
        used.retain(|declaration| !stated.contains(declaration.name()));
        used
    }

    fn missing_lets(&self, claim: Option<&str>, hint: &[Token]) -> Vec<ProofItem> {
        let missing = self.missing(claim, hint).into_iter();
        let lets = missing.filter(|declaration| declaration.keyword() == "let");
        lets.map(|each| ProofItem::abbreviation(&self.text, &each.tokens))
            .collect()
    }

    /// What follows `decreasing` in the statement's recursive functions, each with the `let`s that only it uses.
    fn decreasing_in(&self, claim: Option<&str>) -> Vec<(Vec<ProofItem>, FunctionText)> {
        let mut found = Vec::new();
        for decreasing in &self.decreasing {
            if self.has_recursive(claim, &decreasing.name.text) {
                let lets = self.missing_lets(claim, &decreasing.terms.concat());
                found.push((lets, decreasing.as_text(&self.text)));
            }
        }
        found
    }

    fn measure(&self, terms: &[Vec<Token>]) -> Measure {
        let is_wanted =
            |other: &Declaration| ["game", "position", "octal"].contains(&other.keyword());
        let declarations = needed(&self.declarations, is_wanted, &terms.concat());
        let excerpt = |term: &Vec<Token>| Excerpt::new(&self.text, [&without_truths(term)[..]]);
        Measure {
            declarations: assemble(&self.text, &declarations, Grammar::First),
            terms: terms.iter().map(excerpt).collect(),
        }
    }
}
