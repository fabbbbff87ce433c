//! Finds the remainders that a reader could take for the modulus of a congruence, as in `k = 1 mod 4`.

use super::written::{Choice, Declared, Expression, File, Form, Range, Relation, Subscript};
use crate::arithmetic::Binary;
use crate::span::Span;

/// Each remainder that stands bare on the right of `=` or `!=`.
pub(super) fn like_congruences(file: &File) -> Vec<Span> {
    let mut found = Vec::new();
    let mut pending: Vec<&Expression> = Vec::new();
    for declaration in &file.declarations {
        pending.extend(expressions_of(&declaration.declared));
    }
    while let Some(expression) = pending.pop() {
        pending.extend(operands_of(expression));
        let Form::Comparisons(first, links) = &expression.form else {
            continue;
        };
        let mut left: &Expression = first;
        for (relation, right) in links {
            let is_equation = matches!(relation, Relation::Equal | Relation::Unequal);
            if is_equation && is_remainder(right) && !leaves_no_doubt(left, right) {
                found.push(right.span.clone());
            }
            left = right;
        }
    }
    found
}

fn is_remainder(expression: &Expression) -> bool {
    expression.bare_operator() == Some(Binary::Mod)
}

/// Nobody writes a congruence as `grundy = n mod 4`, `x mod 4 = y mod 4` or `1 = k mod 2`.
fn leaves_no_doubt(left: &Expression, remainder: &Expression) -> bool {
    match &left.form {
        Form::Numeral(_) => !starts_with_numeral(remainder),
        Form::Name(name, _) => name.as_str() == "grundy",
        _ => is_remainder(left),
    }
}

fn starts_with_numeral(expression: &Expression) -> bool {
    match &expression.form {
        Form::Numeral(_) => true,
        Form::Minus(first) | Form::Operations(first, _) => starts_with_numeral(first),
        _ => false,
    }
}

fn expressions_of(declared: &Declared) -> Vec<&Expression> {
    let mut found = Vec::new();
    match declared {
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

fn operands_of(expression: &Expression) -> Vec<&Expression> {
    match &expression.form {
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
        Form::Over(_, ranges, body) => ranges.iter().flat_map(terms_of).chain([&**body]).collect(),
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
