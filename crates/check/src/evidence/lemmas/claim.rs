//! The lemma `claim`: another claim about the same game, with evidence of its own, of any kind.
//!
//! That evidence is checked as if the claim were the certificate's, at the parameter values of this case. It sees nothing
//! of the list. The fact says no more than the claim does, so what a table shows of a few positions stays with them.

use super::assumed::Assumed;
use super::written::ClaimText;
use crate::context::{Context, Goal};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::obligation::{Blocks, Owed};
use mexcheck_language::game::Claim;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Term};

/// The statement with this claim in place of its own, and with no bound on the coordinates.
pub fn statement(original: &Statement, text: &ClaimText) -> Result<Statement> {
    let game = &original.game;
    let mut reading = original.scope.clone();
    reading.allow_consulting(game.coordinates.len());
    reading.show(&game.coordinates)?;
    let body = reading.condition(&text.body)?;
    // As in a game file, only the body may consult a position.
    reading.forbid_consulting();
    let domain = reading.clause(text.domain.as_deref())?;
    reading.hide(&game.coordinates);

    Ok(Statement {
        game: game.clone(),
        covers: Condition::and([game.position.clone(), domain.clone()]).limited()?,
        claim: Claim {
            name: text.name.clone(),
            params: original.claim.params.clone(),
            fails: false,
            body,
            domain,
            by_move: None,
            is_about_all_positions: true,
        },
        scope: reading,
        admits: original.admits.clone(),
        free: game.coordinates.clone(),
    })
}

pub(super) fn check(context: &mut Context, text: &ClaimText, evidence: &Evidence) -> Result<()> {
    // The evidence may be another list, and each list within a list holds a few copies of the statement.
    const BYTES_PER_ITEM: u64 = 400;
    let scope = &context.statement.scope;
    let copies = BYTES_PER_ITEM * (scope.expanded() + scope.names().len() as u64);
    context.budget.reserve(copies)?;

    let statement = statement(context.statement, text)?;
    let mut own = context.about(&statement);
    evidence.reach(&mut own, &Goal::Holds)?;
    context.budget.release(copies);
    context.absorb(&own)
}

/// The body is true wherever it is defined that the claim covers a tuple, and it does.
pub(super) fn assume(context: &Context, text: &ClaimText) -> Result<Assumed> {
    let statement = statement(context.statement, text)?;
    let own = context.about(&statement);
    let is_covered = Blocks::new(&own).is_covered(&Term::vars(&statement.free))?;
    let fact = is_covered.implies(statement.claim.body.clone());
    let mut assumed = Assumed::default();
    assumed.add_fact(&Owed::new(&own)?, text.name.clone(), &statement.free, fact)?;
    Ok(assumed)
}
