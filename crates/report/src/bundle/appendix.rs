//! The appendix of a paper: the rules once, and then each certificate as an argument.

use super::{Bundle, Certified, Instances};
use crate::document::{Block, Document, code, count, filled, paragraph, prose, text};
use crate::explain::{self, Checked, Declaration, Glossary, Source};

/// Of the certificates for one claim, so many are written out, and the others are listed.
const INSTANCES: usize = 3;

impl Bundle {
    pub(super) fn appendix(&self) -> Document {
        let claims = self.claims();
        let mut sources = Vec::new();
        for claim in &claims {
            sources.push(Source::read(&claim.certificates[0].verified));
        }
        let rules = shared_declarations(&sources);
        let mut glossary = Glossary::default();

        let mut blocks = vec![self.opening()];
        blocks.extend(glossary.with_definitions(explain::game(&sources[0], &rules)));
        blocks.push(paragraph(
            "*Exact rules.* Every certificate holds these lines.",
        ));
        blocks.push(explain::exact(&rules));
        for claim in &claims {
            blocks.extend(claim.sections(&rules, &mut glossary));
        }
        blocks.extend(self.unsettled());
        Document {
            title: self.title(),
            blocks,
        }
    }

    fn opening(&self) -> Block {
        let template = format!(
            "The game and the claims are those of the file @. The files that go with this text hold {}. \
             `python3 verify.py` checks them, and so does the independent program `mexcheck`. \
             A check involves no search.",
            count(self.certificates.len(), "certificate", "certificates")
        );
        Block::Paragraph(filled(&template, [code(&self.game.name)]))
    }
}

/// Those that every source holds, apart from a claim.
fn shared_declarations<'a>(sources: &'a [Source]) -> Vec<&'a Declaration> {
    let mut shared = Vec::new();
    for declaration in &sources[0].declarations {
        let holds_it = |source: &Source| {
            let mut others = source.declarations.iter();
            others.any(|other| other.exact == declaration.exact)
        };
        if !declaration.is_claim() && sources.iter().all(holds_it) {
            shared.push(declaration);
        }
    }
    shared
}

impl Instances<'_> {
    fn sections(&self, rules: &[&Declaration], glossary: &mut Glossary) -> Vec<Block> {
        let in_full = self.certificates.len().min(INSTANCES);
        let (written, listed) = self.certificates.split_at(in_full);
        let mut blocks = Vec::new();
        for certificate in written {
            blocks.push(Block::Heading(explain::title(&certificate.verified)));
            if let Some(caption) = self.caption {
                blocks.push(Block::Paragraph(text(caption)));
            }
            blocks.extend(certificate.argument(rules, glossary));
            blocks.push(certificate.receipt());
        }
        if let Some(first) = listed.first() {
            let heading = format!("`{}` at further values", first.verified.claim());
            blocks.push(Block::Heading(prose(&heading)));
        }
        for certificate in listed {
            blocks.push(Block::Paragraph(explain::title(&certificate.verified)));
            blocks.push(certificate.receipt());
        }
        blocks
    }
}

impl Certified {
    /// All that the rules have not said already.
    fn argument(&self, rules: &[&Declaration], glossary: &mut Glossary) -> Vec<Block> {
        let source = Source::read(&self.verified);
        let mut own: Vec<&Declaration> = source.declarations.iter().collect();
        own.retain(|declaration| rules.iter().all(|rule| rule.exact != declaration.exact));

        let mut statement = explain::definitions(&own);
        statement.extend(explain::claim(&source));
        let mut blocks = glossary.with_definitions(statement);
        blocks.extend(glossary.with_definitions(explain::proof(&source)));
        blocks.push(paragraph("*Exact statement.* The rules above, with:"));
        blocks.push(explain::exact(&own));
        blocks
    }

    fn receipt(&self) -> Block {
        let checked = Checked {
            verified: &self.verified,
            bytes: &self.file.bytes,
        };
        explain::receipt(checked, Some(&self.file.name))
    }
}
