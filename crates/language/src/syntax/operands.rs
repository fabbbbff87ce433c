//! Which expressions stand inside a declaration, or inside another expression.

use super::written::{Choice, Declared, Expression, Form, Range, Subscript};

impl Declared {
    /// The outermost expressions of the declaration.
    pub fn expressions(&self) -> Vec<&Expression> {
        let mut found = Vec::new();
        match self {
            Declared::Param { condition, .. } => found.extend(condition),
            Declared::Position {
                components,
                condition,
            } => {
                found.extend(components.iter().flat_map(|component| &component.length));
                found.extend(condition);
            }
            Declared::Let(written) | Declared::LetRec(written) => found.push(&written.body),
            Declared::Move(written) => {
                found.extend(written.parts.iter().flat_map(|part| &part.items));
                found.extend(written.ranges.iter().flat_map(terms_of));
                found.extend(&written.condition);
            }
            Declared::Claim(claim) => {
                found.extend(&claim.params);
                found.push(&claim.body);
                found.extend(&claim.domain);
                if let Some((from, to)) = &claim.by_move {
                    found.extend(from.items.iter().chain(&to.items));
                }
            }
            Declared::Octal { .. } | Declared::Play { .. } => {}
        }
        found
    }
}

impl Expression {
    /// Whether this expression, or any inside it, passes the test.
    pub fn has(&self, test: &impl Fn(&Form) -> bool) -> bool {
        test(&self.form) || self.operands().into_iter().any(|operand| operand.has(test))
    }

    /// The expressions directly inside this one, in no particular order.
    pub fn operands(&self) -> Vec<&Expression> {
        match &self.form {
            Form::Numeral(_) | Form::Name(_, None) => vec![],
            Form::Name(_, Some(arguments)) => arguments.items.iter().collect(),
            Form::Parenthesized(inner) | Form::Minus(inner) | Form::Not(inner) => vec![inner],
            Form::Operations(first, rest) => rest
                .iter()
                .map(|(_, operand)| operand)
                .chain([&**first])
                .collect(),
            Form::Comparisons(first, links) => links
                .iter()
                .map(|(_, operand)| operand)
                .chain([&**first])
                .collect(),
            Form::In(element, members) => members.iter().chain([&**element]).collect(),
            Form::Mex(set) => set
                .ranges
                .iter()
                .flat_map(terms_of)
                .chain(&set.members)
                .chain(&set.condition)
                .collect(),
            Form::ListOver(entry, range) => terms_of(range).into_iter().chain([&**entry]).collect(),
            Form::Subscripted(list, subscripts) => subscripts
                .iter()
                .flat_map(inside)
                .chain([&**list])
                .collect(),
            Form::And(operands) | Form::Or(operands) | Form::List(operands) => {
                operands.iter().collect()
            }
            Form::Implies(a, b) | Form::Iff(a, b) => vec![a, b],
            Form::If(test, yes, no) => vec![test, yes, no],
            Form::Over(_, ranges, body) => {
                ranges.iter().flat_map(terms_of).chain([&**body]).collect()
            }
        }
    }
}

fn terms_of(range: &Range) -> Vec<&Expression> {
    match &range.choice {
        Choice::Between(low, high) => vec![&low.term, &high.term],
        Choice::Among(members) => members.iter().collect(),
        Choice::EntryOf(list) => vec![list],
        Choice::From(low) => low.iter().map(|low| &low.term).collect(),
    }
}

fn inside(subscript: &Subscript) -> Vec<&Expression> {
    match subscript {
        Subscript::Entry(index) => vec![index],
        Subscript::Replace(changes) => changes
            .iter()
            .flat_map(|(index, entry)| [index, entry])
            .collect(),
    }
}
