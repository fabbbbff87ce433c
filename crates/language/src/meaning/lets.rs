//! Declares `let`s, and groups of `let rec`s.

use super::reader::{Place, Reader};
use super::scope::{Abbreviation, Meaning, Scope, Signature};
use super::value::Value;
use crate::error::{Error, Fault, Result, SizeError, SyntaxError};
use crate::syntax::{Binder, Expression, Form, Grammar, Let, MAX_ITEMS};
use crate::tree::{Definition, Function, Recursive, Term, Var};
use std::sync::Arc;

impl Scope {
    /// Declares a `let` of the statement, which a later declaration has to mention.
    pub(super) fn declare_let(&mut self, written: &Let) -> Result<()> {
        let abbreviation = self.abbreviation(written, Some(Box::new(written.clone())))?;
        self.await_mention(written.name.as_str());
        self.declare_lasting(&written.name, abbreviation)
    }

    /// Declares a `let` of the evidence. Its parsed text is large, and is kept only if a call could need it.
    pub(super) fn declare_let_of_evidence(&mut self, written: &Let) -> Result<()> {
        let kept = (self.text_grammar() != Grammar::First).then(|| Box::new(written.clone()));
        let abbreviation = self.abbreviation(written, kept)?;
        self.declare_lasting(&written.name, abbreviation)
    }

    /// The name is not yet in scope, so a `let` cannot mention itself.
    fn abbreviation(&mut self, written: &Let, kept: Option<Box<Let>>) -> Result<Meaning> {
        let horizon = self.horizon();
        let template = match self.apart(horizon, |scope| scope.template(written)) {
            Ok(template) => Some(template),
            Err(error)
                if self.grammar() != Grammar::First && depends_on_the_call(error.fault()) =>
            {
                None
            }
            Err(error) => return Err(error),
        };
        let gives_condition = match &template {
            Some((_, body)) => matches!(body, Value::Condition(_)),
            None => self.looks_like_condition(&written.body, &[], &[]),
        };
        Ok(Meaning::Let(Arc::new(Abbreviation {
            arity: written.arguments.len(),
            written: kept,
            horizon,
            gives_condition,
            template,
        })))
    }

    /// The body with numbers for its arguments.
    fn template(&mut self, written: &Let) -> Result<(Vec<Var>, Value)> {
        let arguments = self.declare_placeholders(&written.arguments)?;
        Ok((arguments, Reader::new(self).value(&written.body)?))
    }

    /// Declares functions that see themselves and one another. They are passed the parameters as further arguments,
    /// so that a body has no other free variable.
    pub(super) fn declare_recursive(&mut self, group: &[&Let], params: &[Var]) -> Result<()> {
        if let Some(excess) = group.get(MAX_ITEMS) {
            return Err(Error::new(SizeError::Items(MAX_ITEMS), &excess.name));
        }
        let gives_condition = self.which_give_conditions(group);
        let signature = |index: usize, function| {
            Meaning::Recursive(Arc::new(Signature {
                function,
                passed: Term::vars(params),
                arity: group[index].arguments.len(),
                gives_condition: gives_condition[index],
                group: group[0].name.as_str().into(),
            }))
        };
        let mut definitions = Vec::new();
        for (index, written) in group.iter().enumerate() {
            definitions.push(self.apart(self.horizon(), |scope| {
                for (sibling, other) in group.iter().enumerate() {
                    scope
                        .declare_as(&other.name, signature(sibling, Function::Sibling(sibling)))?;
                }
                scope.definition(written, params, gives_condition[index])
            })?);
        }
        let definitions: Arc<[Definition]> = definitions.into();
        for (index, written) in group.iter().enumerate() {
            let function = Function::Recursive(Recursive::new(definitions.clone(), index));
            self.declare_lasting(&written.name, signature(index, function))?;
        }
        self.await_mention(group[0].name.as_str());
        Ok(())
    }

    fn definition(
        &mut self,
        written: &Let,
        params: &[Var],
        gives_condition: bool,
    ) -> Result<Definition> {
        let mut arguments = params.to_vec();
        for name in &written.arguments {
            arguments.push(self.declare(name)?);
        }
        let mut reader = Reader::at(self, Place::Recursion);
        let body = if gives_condition {
            Term::if_else(
                reader.condition(&written.body)?,
                Term::number(1),
                Term::number(0),
            )
            .or_at(&written.body.span)
        } else {
            reader.term(&written.body)?
        };
        let name = written.name.as_str().into();
        Ok(Definition {
            name,
            arguments,
            passed_params: params.len(),
            gives_condition,
            body,
        })
    }

    /// A function gives a number unless its body can be seen to be a condition. A wrong guess is only ever an error,
    /// since the bodies are then read against it.
    fn which_give_conditions(&self, group: &[&Let]) -> Vec<bool> {
        let mut known = vec![false; group.len()];
        for _ in group {
            for (index, written) in group.iter().enumerate() {
                known[index] = self.looks_like_condition(&written.body, group, &known);
            }
        }
        known
    }

    fn looks_like_condition(&self, body: &Expression, group: &[&Let], known: &[bool]) -> bool {
        match &body.form {
            Form::Comparisons(..) | Form::In(..) | Form::Not(_) | Form::And(_) | Form::Or(_) => {
                true
            }
            Form::Implies(..) | Form::Iff(..) | Form::Over(Binder::Exists | Binder::All, ..) => {
                true
            }
            Form::Parenthesized(inner) => self.looks_like_condition(inner, group, known),
            Form::If(_, yes, no) => {
                self.looks_like_condition(yes, group, known)
                    || self.looks_like_condition(no, group, known)
            }
            Form::Name(name, _) => match group
                .iter()
                .position(|other| other.name.as_str() == name.as_str())
            {
                Some(sibling) => known[sibling],
                None => self.names_a_condition(name.as_str(), group),
            },
            _ => false,
        }
    }

    fn names_a_condition(&self, name: &str, group: &[&Let]) -> bool {
        let mut arguments = group.iter().flat_map(|other| &other.arguments);
        match self.look_up(name) {
            Some(Meaning::Let(abbreviation)) => abbreviation.gives_condition,
            Some(Meaning::Recursive(signature)) => signature.gives_condition,
            Some(_) => false,
            None => {
                matches!(name, "true" | "false")
                    && !arguments.any(|argument| argument.as_str() == name)
            }
        }
    }
}

/// Whether a body with this fault might be right with lists for its arguments, or in the body of a claim.
fn depends_on_the_call(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::Syntax(
            SyntaxError::NumberForList
                | SyntaxError::ListForNumber
                | SyntaxError::RangeOfListsNeedsLength
                | SyntaxError::OutcomeOutsideBody(_)
                | SyntaxError::NeedsBound(_)
        )
    )
}
