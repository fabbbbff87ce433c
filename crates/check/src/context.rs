//! One case of a certificate as each kind of evidence sees it: the parameter values, and what is to be shown there.

use crate::cover;
use crate::evaluate::Consult;
use crate::prelude::*;

#[derive(Clone, Debug)]
pub enum Params {
    Fixed(Vec<Int>),
    /// All values that the claim ranges over, except these.
    AllBut(Vec<Vec<Int>>),
}

#[derive(Clone, Debug)]
pub enum Goal {
    /// The body is true at every position that the claim covers.
    Holds,
    /// The claim covers this position, and the body is false there.
    FailsAt(Vec<Expr>),
}

pub struct Context<'a> {
    pub statement: &'a Statement,
    pub budget: &'a Budget,
    pub params: Params,
    /// The parameters and `let`s, for reading the text in the evidence.
    pub scope: Scope,
    /// The proof rules that the evidence has used.
    pub used: BTreeSet<&'static str>,
}

impl<'a> Context<'a> {
    pub fn new(statement: &'a Statement, budget: &'a Budget, params: Params) -> Context<'a> {
        Context {
            statement,
            budget,
            params,
            scope: statement.scope.clone(),
            used: BTreeSet::new(),
        }
    }

    /// A machine with the parameters set.
    pub fn machine(&self) -> Result<Machine<'a>> {
        let Params::Fixed(values) = &self.params else {
            reject!(
                "fixed-params",
                "this evidence needs a case with given parameter values"
            );
        };
        let mut machine = Machine::new(self.budget);
        machine.set_all(&self.statement.game.params, values);
        Ok(machine)
    }

    /// Reaches the goal by evaluating the body, with P and `grundy` as the evidence has established them.
    pub fn conclude(&self, goal: &Goal, consult: &mut Consult) -> Result<()> {
        let Statement {
            claim,
            free,
            covers,
            ..
        } = self.statement;
        let mut machine = self.machine()?;
        let mut holds = |machine: &mut Machine, at: &[Int]| {
            machine
                .consulting(&claim.body, consult)
                .map(|value| value == 1)
                .map_err(|error| error.at(at))
        };
        let Goal::FailsAt(terms) = goal else {
            return cover::each(&mut machine, free, covers, &mut |machine, at| {
                ensure!(
                    holds(machine, at)?,
                    "claim",
                    "the body is false{}",
                    place(at)
                );
                Ok(())
            });
        };
        let at = machine.tuple(terms)?;
        ensure!(
            machine.satisfies(free, &at, covers)?,
            "counterexample",
            "the claim does not cover {}",
            show(&at)
        );
        ensure!(
            !holds(&mut machine, &at)?,
            "counterexample",
            "the body is true{}",
            place(&at)
        );
        Ok(())
    }
}

fn place(position: &[Int]) -> String {
    if position.is_empty() {
        String::new()
    } else {
        format!(" at {}", show(position))
    }
}
