//! A whole game file: its claims, each with the declarations that it needs, and its hints.

mod hints;
mod written;

use crate::ascii::AsciiNames;
use crate::assemble::assemble;
use crate::declaration::{Declaration, needed};
use crate::excerpt::Excerpt;
use crate::fault::{Diagnostic, Fault, Result};
use crate::hints::{Decreasing, Proof};
use crate::parse::Trees;
use crate::token::Token;
use crate::tree::Node;
use crate::trial::Trial;
use crate::warning::Warning;
use crate::write::Writer;
use crate::{comments, doubts, parse, scan};
use mexcheck_language::meaning::File;
use mexcheck_language::span::Span;
use mexcheck_language::syntax::Grammar;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;
use written::{write_declarations, write_measures};

pub struct GameFile {
    text: Arc<str>,
    declarations: Vec<Declaration>,
    /// The place of each claim among the declarations.
    claims: HashMap<String, usize>,
    /// The lowest in which all of the file reads.
    grammar: Grammar,
    /// By the name of the claim.
    proofs: HashMap<String, Proof>,
    /// The terms of each `measure`.
    measures: Vec<Vec<Vec<Token>>>,
    decreasing: Vec<Decreasing>,
    warnings: Vec<Warning>,
}

impl GameFile {
    /// Reads the text that [`crate::decode`] gives.
    pub fn parse(text: &str) -> std::result::Result<GameFile, Diagnostic> {
        GameFile::read(text).map_err(|error| comments::explain(text, error))
    }

    fn read(text: &str) -> Result<GameFile> {
        let scanned = scan::scan(text)?;
        comments::check_semicolons(&scanned.tokens)?;
        doubts::check_commas(&scanned.tokens)?;
        let mut warnings = comments::warnings(text, &scanned);
        let names = AsciiNames::new(&scanned.tokens);
        let trees = parse::file(text, scanned.tokens)?;

        let mut writer = Writer::new(text, &names);
        let text: Arc<str> = text.into();
        let written = write_declarations(&trees, &mut writer, &names)?;
        let measures = write_measures(&trees, &mut writer, &names)?;
        let trial = Trial {
            text: &text,
            declarations: &written.with_hints,
            measures: measures.iter().flatten().map(Vec::as_slice).collect(),
        };
        let mut file = GameFile {
            grammar: trial.grammar()?,
            claims: index_claims(&written.stated)?,
            declarations: written.stated,
            text,
            proofs: HashMap::new(),
            measures,
            decreasing: written.decreasing,
            warnings: Vec::new(),
        };

        for tree in &trees.proofs {
            let claim = title(&tree.heading, &names);
            if !file.claims.contains_key(&claim.text) || file.proofs.contains_key(&claim.text) {
                return Err(Fault::ProofOfNothing.at(&claim.place));
            }
            let inner_names = &trees.inner_names;
            let proof = Proof::write(&tree.items, inner_names, &mut writer, &names, &file.text)?;
            proof.check_lemma_names()?;
            file.check_proof(&claim.text, &proof)?;
            file.proofs.insert(claim.text, proof);
        }

        warnings.append(&mut writer.warnings);
        warnings.extend(doubts::warnings(&trees));
        file.warnings = assign_to_claims(warnings, &trees, &names);
        Ok(file)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The warnings and notes on the whole file, in the order of the text.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The name of the game.
    pub fn name(&self) -> &str {
        self.declarations[0].name()
    }

    pub fn claims(&self) -> impl Iterator<Item = &str> {
        self.declared("claim")
    }

    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.declared("param")
    }

    fn declared(&self, keyword: &'static str) -> impl Iterator<Item = &str> {
        let all = self.declarations.iter();
        all.filter(move |declaration| declaration.keyword() == keyword)
            .map(Declaration::name)
    }

    fn claim(&self, claim: &str) -> Option<&Declaration> {
        self.claims
            .get(claim)
            .map(|index| &self.declarations[*index])
    }

    /// Whether the claim starts with `fails`.
    pub fn fails(&self, claim: &str) -> bool {
        self.claim(claim)
            .is_some_and(|claim| claim.has_keyword("fails"))
    }

    /// Whether the claim has a `by move`.
    pub fn has_move(&self, claim: &str) -> bool {
        self.claim(claim)
            .is_some_and(|claim| claim.has_keyword("by"))
    }

    /// The lowest grammar in which the statement reads.
    pub fn grammar(&self, claim: Option<&str>) -> Grammar {
        let reads_in_first = || {
            let statement = assemble(&self.text, &self.needed(claim, &[]), Grammar::First);
            File::read(statement.text(), Grammar::First, &[]).is_ok()
        };
        if self.grammar == Grammar::First || reads_in_first() {
            Grammar::First
        } else {
            Grammar::Second
        }
    }

    /// The rules and this claim, with only the parameters and `let`s that they need. With no claim, just the rules.
    pub fn statement(&self, claim: Option<&str>) -> Excerpt {
        assemble(&self.text, &self.needed(claim, &[]), self.grammar(claim))
    }

    /// The declarations that the rules, the claim and these tokens of a hint use.
    fn needed(&self, claim: Option<&str>, hint: &[Token]) -> Vec<&Declaration> {
        let is_wanted = |declaration: &Declaration| match declaration.keyword() {
            "claim" => Some(declaration.name()) == claim,
            _ => !declaration.is_optional(),
        };
        needed(&self.declarations, is_wanted, hint)
    }

    /// Where the claim's name stands.
    pub fn place(&self, claim: &str) -> Option<Range<usize>> {
        self.claim(claim).map(|claim| claim.tokens[1].place.clone())
    }

    /// The comment lines directly above the claim, as one paragraph.
    pub fn caption(&self, claim: &str) -> Option<String> {
        comments::caption(&self.text, self.claim(claim)?.tokens[0].place.start)
    }

    /// Places an error that came up in the work on a claim, or on the bare rules. One with no place of its own in the
    /// file points at the claim.
    pub fn locate(
        &self,
        claim: Option<&str>,
        message: impl ToString,
        span: Option<&Span>,
    ) -> Diagnostic {
        let in_statement = self.statement(claim).place_of(span);
        let in_hint = span
            .filter(|span| span.text == self.text)
            .map(|span| span.start..span.end);
        Diagnostic::new(
            message,
            in_statement.or(in_hint).or_else(|| self.place(claim?)),
        )
    }
}

/// The name after `claim` or `proof`, as the checker spells it.
fn title(declaration: &Node, names: &AsciiNames) -> Token {
    let typed = declaration.children()[0].tokens()[0].clone();
    names.respell(vec![typed]).remove(0)
}

fn index_claims(declarations: &[Declaration]) -> Result<HashMap<String, usize>> {
    let mut claims = HashMap::new();
    for (index, claim) in declarations.iter().enumerate() {
        if claim.keyword() == "claim" && claims.insert(claim.name().into(), index).is_some() {
            return Err(Fault::ClaimTwice(claim.name().into()).at(&claim.tokens[1].place));
        }
    }
    Ok(claims)
}

/// Puts the warnings in order, once each, and says in which claim or proof each stands.
fn assign_to_claims(mut warnings: Vec<Warning>, trees: &Trees, names: &AsciiNames) -> Vec<Warning> {
    let mut owners: Vec<(&Node, &Node)> = Vec::new();
    owners.extend(
        trees
            .declarations
            .iter()
            .filter(|tree| tree.word() == "claim")
            .map(|claim| (claim, claim)),
    );
    for proof in &trees.proofs {
        owners.extend(proof.items.iter().map(|item| (item, &proof.heading)));
    }
    let by_start: BTreeMap<usize, _> = owners
        .into_iter()
        .map(|owner| (owner.0.place.start, owner))
        .collect();

    warnings.sort_by_key(|warning| (warning.place.start, warning.place.end));
    warnings.dedup();
    for warning in &mut warnings {
        if let Some((_, (tree, heading))) = by_start.range(..=warning.place.start).next_back()
            && tree.place.contains(&warning.place.start)
        {
            warning.claim = Some(title(heading, names).text);
        }
    }
    warnings
}
