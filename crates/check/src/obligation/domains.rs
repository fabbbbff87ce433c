//! Where lemmas have shown that P, `grundy` and recursive functions are defined. Without a lemma, none is anywhere.

use mexcheck_language::fold::or;
use mexcheck_language::tree::{Condition, Recursive, Term, Var};
use mexcheck_language::walk::Walk;

/// What a formula asks of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consulted {
    Outcome,
    Grundy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Position(Consulted),
    Function(Recursive),
}

/// The subject is defined where its arguments satisfy the condition. For a function, they leave out the parameters.
#[derive(Clone, Debug)]
pub struct Domain {
    pub subject: Subject,
    pub arguments: Vec<Var>,
    pub condition: Condition,
}

/// Some domain of the subject has these arguments.
pub(super) fn contain(domains: &[Domain], subject: &Subject, arguments: &[Term]) -> Condition {
    let its_own = domains.iter().filter(|domain| domain.subject == *subject);
    or(its_own.map(|domain| domain.condition.substitute(&domain.arguments, arguments)))
}

/// The nodes that `contain` may make, for arguments that are variables.
pub(super) fn size(domains: &[Domain]) -> u64 {
    domains.iter().map(|domain| domain.condition.size()).sum()
}
