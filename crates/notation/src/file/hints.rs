//! Gathers the hints for one claim: its `proof`, and what the rest of the file says that bears on it.

use super::GameFile;
use crate::assemble::{assemble, without_truths};
use crate::declaration::{Declaration, needed};
use crate::excerpt::Excerpt;
use crate::fault::{Fault, Result};
use crate::hints::{FunctionText, Hints, Proof, ProofItem};
use crate::measure::Measure;
use crate::token::Token;
use mexcheck_language::syntax::Grammar;
use std::collections::HashSet;

impl GameFile {
    /// The hints for a claim, or for the bare rules.
    pub fn hints(&self, claim: Option<&str>) -> Hints {
        let mut hints = Hints::default();
        for terms in &self.measures {
            hints.measures.push(self.measure(terms));
        }
        let proof = claim.and_then(|claim| self.proofs.get(claim));
        if let Some(proof) = proof {
            let mut items = self.missing_lets(claim, &proof.tokens);
            items.extend_from_slice(&proof.items);
            hints.recursive = self.groups_of_proof(claim, proof);
            hints.obligations.clone_from(&proof.obligations);
            hints.given = proof.given.clone();
            for decreasing in &proof.decreasing {
                let function = decreasing.as_text(&self.text);
                hints.given.decreasing.push((items.clone(), function));
            }
            hints.proof = Some(items);
        }
        let of_proof = proof.map_or(&[][..], |proof| &proof.tokens);
        for decreasing in &self.decreasing {
            if self.has_recursive(claim, of_proof, &decreasing.name.text) {
                let lets = self.missing_lets(claim, &decreasing.terms.concat());
                let function = decreasing.as_text(&self.text);
                hints.given.decreasing.push((lets, function));
            }
        }
        hints
    }

    /// What a proof may say depends on its claim.
    pub(super) fn check_proof(&self, claim: &str, proof: &Proof) -> Result<()> {
        self.check_recursion(claim, proof)?;
        if let Some(counterexample) = &proof.given.counterexample
            && !self.fails(claim)
        {
            return Err(Fault::CounterexampleOfTruth.at(&counterexample.position.place()));
        }
        for FunctionText { name, .. } in &proof.given.functions {
            let is_own = proof.recursive.iter().any(|own| own.name() == name.text());
            if !is_own && !self.has_recursive(Some(claim), &proof.tokens, name.text()) {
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

    fn has_recursive(&self, claim: Option<&str>, hint: &[Token], name: &str) -> bool {
        let mut stated = self.needed(claim, hint).into_iter();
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
        let lets = missing
            .filter(|declaration| declaration.keyword() == "let" && declaration.group.is_none());
        lets.map(|each| ProofItem::abbreviation(&self.text, &each.tokens))
            .collect()
    }

    /// The file's recursive functions that the statement lacks, and then the proof's own.
    fn groups_of_proof(&self, claim: Option<&str>, proof: &Proof) -> Vec<Vec<Excerpt>> {
        let mut of_file = self.missing(claim, &proof.tokens);
        of_file.retain(|declaration| declaration.group.is_some());
        let own: Vec<&Declaration> = proof.recursive.iter().collect();
        let definition = |function: &&Declaration| {
            Excerpt::new(&self.text, [&without_truths(&function.tokens[2..])[..]])
        };
        let mut groups = Vec::new();
        for functions in [of_file, own] {
            for group in functions.chunk_by(|a, b| a.group == b.group) {
                groups.push(group.iter().map(definition).collect());
            }
        }
        groups
    }

    /// A certificate declares the recursive functions of a proof before its `let`s.
    fn check_recursion(&self, claim: &str, proof: &Proof) -> Result<()> {
        let missing = self.missing(Some(claim), &proof.tokens);
        let items = self.missing_lets(Some(claim), &proof.tokens);
        let mut later_lets = HashSet::new();
        for item in items.iter().chain(&proof.items) {
            if let ProofItem::Let { name, .. } = item {
                later_lets.insert(name.text());
            }
        }
        let of_file = missing.into_iter().filter(|other| other.group.is_some());
        for function in of_file.chain(&proof.recursive) {
            let heading = function.body().iter().take_while(|token| token.text != "=");
            let arguments: Vec<&str> = heading.map(|token| token.text.as_str()).collect();
            for token in function.body() {
                let word = token.text.as_str();
                if later_lets.contains(word) && !arguments.contains(&word) {
                    return Err(Fault::LetInRecursion(word.into()).at(&token.place));
                }
            }
        }
        Ok(())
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
