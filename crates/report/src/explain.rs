//! A checked certificate as an argument that a person can follow.

mod argument;
mod large_table;
mod period;
mod statement;
mod table;

pub(crate) use statement::{Declaration, declarations, exact, game};

use crate::Format;
use crate::document::{Block, Document, Inline, Line, count, paragraph, prose};
use mexcert_notation::show_params;
use mexcheck::certificate::{Case, Evidence, ints};
use mexcheck::{Verdict, Verified};

/// Of the cases at given parameter values, so many are written out.
const CASES: usize = 3;

/// A valid certificate, and the bytes that it was read from.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    pub verified: &'a Verified,
    pub bytes: &'a [u8],
}

pub fn explain(checked: Checked, format: Format) -> String {
    let verified = checked.verified;
    let source = declarations(verified);
    let mut blocks = game(verified, &source);
    blocks.extend(claim(verified, &source));
    blocks.extend(proof(verified));
    blocks.extend([statement::exact_opening(&source), exact(&source)]);
    blocks.push(receipt(checked, None));
    Document {
        title: title(verified),
        blocks,
    }
    .render(format)
}

/// The claim's name, its verdict and any narrowing.
pub(crate) fn title(verified: &Verified) -> Line {
    let narrowed = verified
        .narrowing()
        .map_or(String::new(), |narrowing| format!(", only for {narrowing}"));
    prose(&format!(
        "`{}`: {}{narrowed}",
        verified.claim(),
        verified.verdict()
    ))
}

/// The claim and its narrowing.
pub(crate) fn claim(verified: &Verified, source: &[Declaration]) -> Vec<Block> {
    let mut blocks = statement::claim(verified, source);
    blocks.extend(verified.narrowing().map(|narrowing| {
        paragraph(&format!(
            "*Narrowing.* The certificate is only about the part of this claim with {narrowing}."
        ))
    }));
    blocks
}

/// Which file was checked, and by which rules.
pub(crate) fn receipt(checked: Checked, name: Option<&str>) -> Block {
    let file = name.map(|name| format!("file: {name}"));
    let rules = format!("rules used: {}", checked.verified.rules().join(", "));
    Block::Verbatim(
        file.into_iter()
            .chain([format!("SHA-256: {}", crate::sha256(checked.bytes)), rules])
            .collect(),
    )
}

pub(crate) fn proof(verified: &Verified) -> Vec<Block> {
    let cases = &verified.certificate().cases;
    let (given, general): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.params.is_some());
    let lead = if verified.verdict() == Verdict::Proved {
        "Proof."
    } else {
        "Refutation."
    };
    let mut blocks = Vec::new();
    if cases.len() > 1 {
        let shown = if given.len() > CASES {
            format!(" Of those at given values, {CASES} follow.")
        } else {
            "".into()
        };
        blocks.push(paragraph(&format!(
            "*{lead}* There are {}.{shown}",
            count(cases.len(), "case", "cases")
        )));
    }
    for case in given.into_iter().take(CASES).chain(general) {
        let values = case
            .params
            .as_deref()
            .map(|values| show_params(verified.statement(), &ints(values)));
        let opening = match (values, cases.len()) {
            (Some(values), 1) if !values.is_empty() => format!("*{lead}* Let ${values}$. "),
            (_, 1) => format!("*{lead}* "),
            (Some(values), _) => format!("*Case* ${values}$. "),
            (None, _) => "*All other values.* ".into(),
        };
        let mut account = evidence(verified, case);
        if let Some(Block::Paragraph(first)) = account.first_mut() {
            first.splice(..0, prose(&opening));
        }
        blocks.extend(account);
    }
    blocks
}

/// It starts with a paragraph.
fn evidence(verified: &Verified, case: &Case) -> Vec<Block> {
    let mut blocks = match &case.evidence {
        Evidence::Move(argument) => return argument::by_move(verified, argument),
        Evidence::Table(entries) => table::table(verified, case, entries),
        Evidence::Invariant(invariant) => argument::invariant(verified, invariant),
        Evidence::Period(evidence) => period::period(evidence),
        Evidence::LargeTable(table) => large_table::large_table(verified, table),
    };
    let conclusion = match (&case.counterexample, verified.statement().free.is_empty()) {
        (None, true) => "is true".into(),
        (Some(_), true) => "is false".into(),
        (None, false) => "is true at every position that the claim covers".into(),
        (Some(position), false) => {
            format!("is false at ${position}$, a position that the claim covers")
        }
    };
    blocks.push(paragraph(&format!(
        "With these values, the claim's condition {conclusion}."
    )));
    blocks
}

/// A cell of a table.
fn formula(source: &str) -> Line {
    vec![Inline::Math(crate::math::typeset(source))]
}
