//! Finds the remainders that a reader could take for the modulus of a congruence, as in `k = 1 mod 4`.

use super::written::{Expression, File, Form, Relation};
use crate::arithmetic::Binary;
use crate::span::Span;

/// Each remainder that stands bare on the right of `=` or `!=`.
pub(super) fn like_congruences(file: &File) -> Vec<Span> {
    let mut found = Vec::new();
    let mut pending: Vec<&Expression> = Vec::new();
    for declaration in &file.declarations {
        pending.extend(declaration.declared.expressions());
    }
    while let Some(expression) = pending.pop() {
        pending.extend(expression.operands());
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
