//! The coordinates of a position, with each list written out as its entries, or held as a code if its length is open.

use super::lists::Lists;
use super::reader::Reader;
use super::scope::{Meaning, Scope};
use super::value::Value;
use crate::budget::{Budget, Limits};
use crate::error::{Error, Result, SizeError, StatementError};
use crate::evaluate::Evaluator;
use crate::game::{Component, Game};
use crate::syntax::{self, Expression, MAX_ITEMS};
use crate::tree::Term;
use crate::walk::Walk;

/// The steps of work in which the length of a list has to be worked out.
const LENGTH_WORK: u64 = 100_000;

impl Scope {
    /// Gives the game its coordinates. They are not left in scope.
    pub(super) fn declare_position(
        &mut self,
        game: &mut Game,
        written: &[syntax::Component],
    ) -> Result<()> {
        for syntax::Component { name, length } in written {
            let mut component = Component {
                name: name.clone(),
                length: None,
                open_length: None,
            };
            if let Some(written) = length {
                let term = Reader::new(self).term(written)?;
                if term.mentions(&game.params) {
                    component.open_length = Some(term);
                } else {
                    component.length = Some(evaluated_length(&term, written)?);
                }
            }
            let length = component.length;
            if game.coordinates.len().saturating_add(length.unwrap_or(1)) > MAX_ITEMS {
                return Err(Error::new(SizeError::Coordinates(MAX_ITEMS), name));
            }
            match length {
                None => game.coordinates.push(self.fresh(name.as_str())),
                Some(length) => {
                    for index in 1..=length {
                        game.coordinates
                            .push(self.fresh(&format!("{}[{index}]", name.as_str())));
                    }
                }
            }
            game.shape.push(component);
        }
        Ok(())
    }

    /// Brings the coordinates into scope as the game file names them, with lists as lists.
    pub fn show_position(&mut self, game: &Game) -> Result<()> {
        let mut rest = &game.coordinates[..];
        for component in &game.shape {
            let name = &component.name;
            let (own, later) = rest.split_at(component.length.unwrap_or(1));
            match (component.length, &component.open_length) {
                (None, None) => self.declare_as(name, Meaning::Var(own[0]))?,
                (None, Some(length)) => self.show_as_list(own[0], length, name)?,
                (Some(_), _) => {
                    let mut lists = Lists {
                        scope: self,
                        span: name,
                    };
                    let list = lists.written(&Term::vars(own))?;
                    self.declare_as(name, Meaning::value(Value::List(list)))?;
                }
            }
            rest = later;
        }
        Ok(())
    }

    pub fn hide_position(&mut self, game: &Game) {
        for component in &game.shape {
            self.forget(component.name.as_str());
        }
    }
}

/// The parameters in a length have been replaced by their values.
fn evaluated_length(term: &Term, written: &Expression) -> Result<usize> {
    let budget = Budget::new(Limits {
        work: LENGTH_WORK,
        ..Limits::default()
    });
    let length = match Evaluator::new(&budget).value(term) {
        Err(error) if error.fault().is_limit() => {
            return Err(Error::new(
                SizeError::LengthWork(LENGTH_WORK),
                &written.span,
            ));
        }
        result => result?,
    };
    if length < 0 {
        return Err(Error::new(
            StatementError::NegativeLength(length),
            &written.span,
        ));
    }
    Ok(usize::try_from(length).unwrap_or(usize::MAX))
}
