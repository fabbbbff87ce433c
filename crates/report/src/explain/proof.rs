//! The cases of a certificate, each with an account of its evidence.

use super::case::CaseContext;
use super::source::Source;
use super::{invariant, large_table, lemmas, move_argument, period, table};
use crate::document::{Block, Line, count, filled, formula, paragraph, prose};
use mexcheck::Verdict;
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;

/// Of the cases at given parameter values, so many are written out.
const CASES: usize = 3;

pub(crate) fn proof(source: &Source) -> Vec<Block> {
    let cases = &source.verified.certificate().cases;
    let (given, general): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.params.is_some());
    let heading = match source.verified.verdict() {
        Verdict::Proved => "*Proof.*",
        Verdict::Refuted => "*Refutation.*",
    };
    let mut blocks = Vec::new();
    if cases.len() > 1 {
        let all = count(cases.len(), "case", "cases");
        let mut opening = format!("{heading} There are {all}.");
        if given.len() > CASES {
            opening += &format!(" Of those at given values, {CASES} follow.");
        }
        blocks.push(paragraph(&opening));
    }
    for case in given.into_iter().take(CASES).chain(general) {
        let mut context = CaseContext::new(source, case);
        let mut opening = match (context.parameter_values(), cases.len()) {
            (Some(values), 1) => filled(&format!("{heading} Let @. "), [formula(values)]),
            (None, 1) => prose(&format!("{heading} ")),
            (Some(values), _) => filled("*Case* @. ", [formula(values)]),
            (None, _) if case.params.is_some() => prose("*First case.* "),
            (None, _) => prose("*All other values.* "),
        };
        let mut account = evidence(&mut context, case);
        opening.extend(about_codes(&mut context));
        if let Some(Block::Paragraph(first)) = account.first_mut() {
            first.splice(..0, opening);
        }
        blocks.extend(account);
    }
    blocks
}

/// A proof for every length has lemmas about all integers, of which some stand for lists.
fn about_codes(context: &mut CaseContext) -> Line {
    let lists = context.statement.game.coded_lists();
    let Some(&(code, _)) = lists.first() else {
        return Line::new();
    };
    filled(
        "The argument is the same for every length. In it one natural number stands for a whole list, such as @, and \
         a subscript picks an entry. ",
        [formula(context.variable(code))],
    )
}

/// It starts with a paragraph.
fn evidence(context: &mut CaseContext, case: &Case) -> Vec<Block> {
    let conclusion = conclusion(context, case);
    let mut blocks = account(context, &case.evidence);
    if matches!(case.evidence, Evidence::Move(_)) {
        return blocks;
    }
    blocks.push(Block::Paragraph(filled(
        "With these values, the claim's condition @.",
        [conclusion],
    )));
    blocks
}

pub(super) fn account(context: &mut CaseContext, evidence: &Evidence) -> Vec<Block> {
    match evidence {
        Evidence::Move(argument) => move_argument::account(context, argument),
        Evidence::Table(entries) => table::account(context, entries),
        Evidence::Invariant(evidence) => invariant::account(context, evidence),
        Evidence::Lemmas(evidence) => lemmas::account(context, evidence),
        Evidence::Period(evidence) => period::account(context, evidence),
        Evidence::GrundyTable(evidence) => large_table::account_of_values(context, evidence),
        Evidence::LargeTable(evidence) => large_table::account(context, evidence),
    }
}

fn conclusion(context: &mut CaseContext, case: &Case) -> Line {
    match (
        &case.counterexample,
        context.statement.claim.is_about_all_positions,
    ) {
        (None, false) => prose("is true"),
        (Some(_), false) => prose("is false"),
        (None, true) => prose("is true at every position that the claim covers"),
        (Some(position), true) => filled(
            "is false at @, a position that the claim covers",
            [formula(context.typesetter.read_tuple(position))],
        ),
    }
}
