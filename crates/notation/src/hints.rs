//! Hints as the search takes them: lemmas in their parts, with each formula in the checker's grammar.

use crate::ascii::AsciiNames;
use crate::assemble::without_truths;
use crate::excerpt::Excerpt;
use crate::fault::{Fault, Result};
use crate::measure::Measure;
use crate::token::Token;
use crate::tree::{Kind, Node};
use crate::write::Writer;
use crate::{parse, scan};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Term;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

/// The lemmas that every proof may use.
pub const LIBRARY: &str = include_str!("library.lemmas");

/// The number of variables of each axiom and each lemma of the library.
static BUILT_IN: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
    let axioms = mexcheck::proof::induction::axioms().expect("the axioms parse");
    let mut arities: HashMap<_, _> = axioms
        .into_iter()
        .map(|(name, axiom)| (name, axiom.vars().len()))
        .collect();
    for item in read_proof(LIBRARY).expect("the library parses") {
        if let ProofItem::Lemma(lemma) = item {
            arities.insert(lemma.name.text().into(), lemma.variables.len());
        }
    }
    arities
});

/// What the user has written to help the search with one claim.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub(crate) measures: Vec<Measure>,
    /// What follows `proof NAME`, after the file's `let`s that only it uses.
    pub proof: Option<Vec<ProofItem>>,
}

impl Hints {
    /// The terms of each `measure` that applies to the statement, in its parameters and coordinates. The variable of a
    /// range inside a term has a number that the statement's scope does not know.
    pub fn measures(&self, statement: &Statement) -> Vec<Vec<Term>> {
        let measures = self.measures.iter();
        measures
            .filter_map(|measure| measure.in_statement(statement))
            .collect()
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
    pub variables: Vec<Excerpt>,
    pub over_integers: bool,
    pub premise: Option<Excerpt>,
    /// The names after an `exists` with no range.
    pub witnesses: Vec<Excerpt>,
    pub conclusion: Excerpt,
    /// Some of the variables.
    pub induction: Vec<Excerpt>,
    pub using: Vec<Instance>,
    pub tries: Vec<Excerpt>,
}

/// An axiom, an earlier lemma, or the hypothesis of the induction.
#[derive(Clone, Debug)]
pub struct Instance {
    pub lemma: Excerpt,
    /// None at all, or one for each of its variables.
    pub arguments: Vec<Excerpt>,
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
    let proof = Proof::write(&trees, &mut Writer::new(text, &names), &names, &text.into())?;
    Ok(proof.items)
}

pub(crate) struct Proof {
    pub items: Vec<ProofItem>,
    /// The tokens of all its formulas, which tell what it needs of the file.
    pub tokens: Vec<Token>,
}

impl Proof {
    pub(crate) fn write<'t>(
        trees: &'t [Node],
        writer: &mut Writer<'t>,
        names: &AsciiNames,
        file: &Arc<str>,
    ) -> Result<Proof> {
        let mut parts = LemmaWriter {
            writer,
            names,
            file,
            tokens: Vec::new(),
        };
        let mut items = Vec::new();
        for tree in trees {
            if tree.kind == Kind::Lemma {
                items.push(ProofItem::Lemma(Box::new(parts.lemma(tree)?)));
            } else if tree.kind == Kind::Recursive {
                return Err(Fault::RecursionInProof.at(&tree.place));
            } else if let Some(tokens) = parts.writer.declaration(tree)? {
                let tokens = names.respell(tokens);
                items.push(ProofItem::abbreviation(file, &tokens));
                parts.tokens.extend(tokens);
            }
        }
        Ok(Proof {
            items,
            tokens: parts.tokens,
        })
    }

    /// Each lemma has a new name, and uses only what comes before it.
    pub(crate) fn check_lemma_names(&self) -> Result<()> {
        let mut arities = BUILT_IN.clone();
        for item in &self.items {
            let ProofItem::Lemma(lemma) = item else {
                continue;
            };
            let own = lemma.name.text();
            if arities.insert(own.into(), lemma.variables.len()).is_some() {
                return Err(Fault::LemmaTwice(own.into()).at(&lemma.name.place()));
            }
            for instance in &lemma.using {
                let name = instance.lemma.text().to_string();
                let is_circular = name == own && lemma.induction.is_empty();
                let found = instance.arguments.len();
                let fault = match arities.get(&name).filter(|_| !is_circular) {
                    None => Fault::NoLemma(name),
                    Some(&wanted) if found != 0 && found != wanted => Fault::LemmaArity {
                        name,
                        wanted,
                        found,
                    },
                    Some(_) => continue,
                };
                return Err(fault.at(&instance.lemma.place()));
            }
        }
        Ok(())
    }
}

struct LemmaWriter<'w, 't> {
    writer: &'w mut Writer<'t>,
    names: &'w AsciiNames,
    file: &'w Arc<str>,
    /// All that it has written.
    tokens: Vec<Token>,
}

impl<'t> LemmaWriter<'_, 't> {
    fn excerpt(&mut self, tokens: Vec<Token>) -> Excerpt {
        let tokens = self.names.respell(tokens);
        let excerpt = Excerpt::new(self.file, [&without_truths(&tokens)[..]]);
        self.tokens.extend(tokens);
        excerpt
    }

    /// The children of a clause, or nothing if the lemma lacks that clause.
    fn terms(&mut self, clause: Option<&'t Node>) -> Result<Vec<Excerpt>> {
        let mut terms = Vec::new();
        for child in clause.map(Node::children).unwrap_or_default() {
            let tokens = self.writer.expression(child)?;
            terms.push(self.excerpt(tokens));
        }
        Ok(terms)
    }

    fn condition(&mut self, clause: &'t Node) -> Result<Excerpt> {
        let tokens = self.writer.condition(clause.children()[0])?;
        Ok(self.excerpt(tokens))
    }

    fn lemma(&mut self, node: &'t Node) -> Result<Lemma> {
        let mut using = Vec::new();
        for instance in node
            .children()
            .into_iter()
            .filter(|child| child.kind == Kind::Instance)
        {
            let mut arguments = self.terms(Some(instance))?;
            using.push(Instance {
                lemma: arguments.remove(0),
                arguments,
            });
        }
        let name = self.writer.expression(node.children()[0])?;
        Ok(Lemma {
            name: self.excerpt(name),
            variables: self.terms(node.child(Kind::NewNames))?,
            over_integers: node.child(Kind::OverIntegers).is_some(),
            premise: node
                .child(Kind::For)
                .map(|clause| self.condition(clause))
                .transpose()?,
            witnesses: self.terms(node.child(Kind::Witnesses))?,
            conclusion: self
                .condition(node.child(Kind::Body).expect("a lemma has a conclusion"))?,
            induction: self.terms(node.child(Kind::Induction))?,
            using,
            tries: self.terms(node.child(Kind::Try))?,
        })
    }
}
