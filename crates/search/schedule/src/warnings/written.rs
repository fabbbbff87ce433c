//! The premises, cases, quantifiers and moves of a statement with lists, as its author wrote them.
//!
//! Writing out a range over indices makes an `or` that stands nowhere in the text, and drops a case wherever an index
//! settles it. So the trees alone would give false alarms, and only what stands outside every range is warned of.

use super::parts::Role;
use mexcert_problem::Question;
use mexcheck_language::syntax::{self, Binder, Declared, Expression, Form};

pub struct Written {
    roles: Vec<Role>,
    /// The text of what each move leads to.
    followers: Vec<String>,
}

impl Written {
    /// There is none for a statement with no list, whose trees follow its text.
    pub fn with_lists(question: &Question) -> Option<Written> {
        let source = question.text.joined();
        // Every way to make a list has a bracket, and nothing else has.
        if !source.contains('[') {
            return None;
        }
        let mut written = Written {
            roles: Vec::new(),
            followers: Vec::new(),
        };
        for declaration in syntax::file(&source, question.grammar).ok()?.declarations {
            match declaration.declared {
                Declared::Move(game_move) => {
                    let parts = game_move.parts.iter();
                    let parts: Vec<&str> = parts.map(|part| part.span.as_str()).collect();
                    written.followers.push(parts.join(" + "));
                    written.roles.push(Role::Move(written.followers.len()));
                }
                Declared::Claim(claim) => {
                    for clause in claim
                        .params
                        .iter()
                        .chain([&claim.body])
                        .chain(&claim.domain)
                    {
                        written.visit(clause);
                    }
                }
                _ => {}
            }
        }
        Some(written)
    }

    pub fn has(&self, role: &Role) -> bool {
        self.roles.contains(role)
    }

    /// Moves are counted from 1.
    pub fn follower(&self, number: usize) -> Option<&str> {
        self.followers.get(number - 1).map(String::as_str)
    }

    fn visit(&mut self, expression: &Expression) {
        let text = |part: &Expression| without_parentheses(part).span.clone();
        let below: Vec<&Expression> = match &expression.form {
            Form::Implies(premise, conclusion) => {
                self.roles.push(Role::Premise(text(premise)));
                vec![premise, conclusion]
            }
            Form::Or(cases) => {
                self.roles.extend(cases.iter().map(text).map(Role::Case));
                cases.iter().collect()
            }
            Form::If(test, yes, no) => {
                self.roles.push(Role::Case(text(test)));
                self.roles.push(Role::Else(text(test)));
                vec![test, yes, no]
            }
            Form::Over(Binder::All | Binder::Exists, ..) => {
                self.roles.push(Role::Ranges(expression.span.clone()));
                vec![]
            }
            Form::Parenthesized(inner) | Form::Not(inner) => vec![inner],
            Form::And(parts) => parts.iter().collect(),
            Form::Iff(left, right) => vec![left, right],
            Form::Comparisons(first, links) => {
                let others = links.iter().map(|(_, other)| other);
                others.chain([&**first]).collect()
            }
            _ => vec![],
        };
        for part in below {
            self.visit(part);
        }
    }
}

fn without_parentheses(expression: &Expression) -> &Expression {
    match &expression.form {
        Form::Parenthesized(inner) => without_parentheses(inner),
        _ => expression,
    }
}
