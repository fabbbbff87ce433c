//! A whole game file: its claims, each with the declarations that it needs, and its hints.

use crate::ascii::AsciiNames;
use crate::fault::{Fault, Result};
use crate::hints::Proof;
use crate::measure::Measure;
use crate::parse::Trees;
use crate::token::Token;
use crate::tree::{Kind, Node};
use crate::write::Writer;
use crate::{Diagnostic, Excerpt, Hints, ProofItem, Warning, comments, parse, scan};
use mexcheck_language::meaning::File;
use mexcheck_language::span::Span;
use mexcheck_language::syntax::Grammar;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

pub struct GameFile {
    text: Arc<str>,
    /// Those of the checker's grammar, in order.
    declarations: Vec<Vec<Token>>,
    /// By the name of the claim.
    proofs: HashMap<String, Proof>,
    measures: Vec<Vec<Vec<Token>>>,
    warnings: Vec<Warning>,
}

fn keyword(declaration: &[Token]) -> &str {
    &declaration[0].text
}

fn name(declaration: &[Token]) -> &str {
    declaration.get(1).map_or("", |token| &token.text)
}

impl GameFile {
    /// Reads the text that [`crate::decode`] gives.
    pub fn parse(text: &str) -> std::result::Result<GameFile, Diagnostic> {
        GameFile::read(text).map_err(|error| comments::explain(text, error))
    }

    fn read(text: &str) -> Result<GameFile> {
        let scanned = scan::scan(text)?;
        comments::check_semicolons(&scanned.tokens)?;
        let mut warnings = comments::warnings(text, &scanned);
        let names = AsciiNames::new(&scanned.tokens);
        let trees = parse::file(text, scanned.tokens)?;

        let mut writer = Writer::new(text);
        let text: Arc<str> = text.into();
        let mut declarations = Vec::new();
        for tree in &trees.declarations {
            declarations.extend(
                writer
                    .declaration(tree)?
                    .map(|tokens| names.respell(tokens)),
            );
        }
        let whole = Excerpt::new(&text, declarations.iter().map(Vec::as_slice));
        let parsed = File::read(whole.text(), Grammar::First, &[])
            .map_err(|error| whole.diagnose(&error))?;

        let mut measures = Vec::new();
        for tree in &trees.measures {
            let mut terms = Vec::new();
            for term in tree
                .children()
                .into_iter()
                .filter(|term| term.kind != Kind::FullStop)
            {
                let tokens = names.respell(writer.expression(term)?);
                let excerpt = Excerpt::new(&text, [&tokens[..]]);
                let mut scope = parsed.scope.clone();
                scope
                    .show_position(&parsed.game)
                    .and_then(|()| scope.term(excerpt.text()))
                    .map_err(|error| excerpt.diagnose(&error))?;
                terms.push(tokens);
            }
            measures.push(terms);
        }

        let mut unproved = claim_names(&declarations)?;
        let mut proofs = HashMap::new();
        for tree in &trees.proofs {
            let claim = title(&tree.heading, &names);
            if !unproved.remove(claim.text.as_str()) {
                return Err(Fault::ProofOfNothing.at(&claim.place));
            }
            let proof = Proof::write(&tree.items, &mut writer, &names, &text)?;
            proof.check_lemma_names()?;
            proofs.insert(claim.text, proof);
        }

        warnings.append(&mut writer.warnings);
        let warnings = assign_to_claims(warnings, &trees, &names);
        Ok(GameFile {
            text,
            declarations,
            proofs,
            measures,
            warnings,
        })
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
        name(&self.declarations[0])
    }

    pub fn claims(&self) -> impl Iterator<Item = &str> {
        self.declared("claim")
    }

    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.declared("param")
    }

    fn declared(&self, wanted: &'static str) -> impl Iterator<Item = &str> {
        let all = self.declarations.iter();
        all.filter(move |tokens| keyword(tokens) == wanted)
            .map(|tokens| name(tokens))
    }

    /// Whether the claim starts with `fails`.
    pub fn fails(&self, claim: &str) -> bool {
        self.claim(claim)
            .is_some_and(|tokens| tokens[2..].iter().any(|token| token.text == "fails"))
    }

    /// Whether the claim has a `by move`.
    pub fn has_move(&self, claim: &str) -> bool {
        self.claim(claim)
            .is_some_and(|tokens| tokens[2..].iter().any(|token| token.text == "by"))
    }

    /// The lowest grammar in which the statement reads.
    pub fn grammar(&self, claim: Option<&str>) -> Grammar {
        match File::read(self.statement(claim).text(), Grammar::First, &[]) {
            Ok(_) => Grammar::First,
            Err(_) => Grammar::Second,
        }
    }

    fn claim(&self, claim: &str) -> Option<&Vec<Token>> {
        self.declarations
            .iter()
            .find(|tokens| keyword(tokens) == "claim" && name(tokens) == claim)
    }

    /// The rules and this claim, with only the parameters and `let`s that they need. With no claim, just the rules.
    pub fn statement(&self, claim: Option<&str>) -> Excerpt {
        Excerpt::new(&self.text, self.needed(claim, &[]))
    }

    /// The declarations that the rules, the claim and these tokens of a proof use.
    fn needed(&self, claim: Option<&str>, proof: &[Token]) -> Vec<&[Token]> {
        let mut mentioned: HashSet<&str> = proof.iter().map(|token| token.text.as_str()).collect();
        let mut needed = Vec::new();
        for tokens in self.declarations.iter().rev() {
            let (wanted, first_use) = match keyword(tokens) {
                "param" | "let" => (mentioned.contains(name(tokens)), 2),
                "claim" => (Some(name(tokens)) == claim, 2),
                "position" | "move" => (true, 1),
                _ => (true, tokens.len()),
            };
            if wanted {
                mentioned.extend(tokens[first_use..].iter().map(|token| token.text.as_str()));
                needed.push(tokens.as_slice());
            }
        }
        needed.reverse();
        needed
    }

    /// The hints for a claim, or for the bare rules.
    pub fn hints(&self, claim: Option<&str>) -> Hints {
        let proof = claim.and_then(|claim| self.proofs.get(claim)).map(|proof| {
            let is_let = |tokens: &&[Token]| keyword(tokens) == "let";
            let stated: HashSet<&str> = self
                .needed(claim, &[])
                .into_iter()
                .filter(is_let)
                .map(name)
                .collect();
            let used = self.needed(claim, &proof.tokens).into_iter().filter(is_let);
            let lets = used.filter(|tokens| !stated.contains(name(tokens)));
            lets.map(|tokens| ProofItem::abbreviation(&self.text, tokens))
                .chain(proof.items.clone())
                .collect()
        });
        Hints {
            measures: self
                .measures
                .iter()
                .map(|terms| Measure {
                    declarations: Excerpt::new(&self.text, self.needed(None, &terms.concat())),
                    terms: terms
                        .iter()
                        .map(|term| Excerpt::new(&self.text, [&term[..]]))
                        .collect(),
                })
                .collect(),
            proof,
        }
    }

    /// Where the claim's name stands.
    pub fn place(&self, claim: &str) -> Option<Range<usize>> {
        self.claim(claim).map(|tokens| tokens[1].place.clone())
    }

    /// The comment lines directly above the claim, as one paragraph.
    pub fn caption(&self, claim: &str) -> Option<String> {
        comments::caption(&self.text, self.claim(claim)?[0].place.start)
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

fn claim_names(declarations: &[Vec<Token>]) -> Result<HashSet<&str>> {
    let mut names = HashSet::new();
    for claim in declarations
        .iter()
        .filter(|tokens| keyword(tokens) == "claim")
    {
        if !names.insert(name(claim)) {
            return Err(Fault::ClaimTwice(name(claim).into()).at(&claim[1].place));
        }
    }
    Ok(names)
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
