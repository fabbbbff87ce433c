//! The grammar of terms and conditions, one function to a level, from the loosest to the tightest.

use super::parser::{MAX_ITEMS, Parser};
use super::token::{FUNCTIONS, is_name};
use super::written::{Choice, Expression, Fold, Form, Range, RangeEnd, Relation, Tuple};
use crate::arithmetic::Binary;
use crate::error::{Error, Result, SyntaxError};
use crate::span::Span;

/// The grammar of one level.
type Level = fn(&mut Parser) -> Result<Expression>;

impl Parser {
    pub fn expression(&mut self) -> Result<Expression> {
        self.nested(Parser::iff)
    }

    /// The expression whose text runs from an earlier token to here.
    fn finish(&self, first: &Span, form: Form) -> Expression {
        Expression {
            span: self.since(first),
            form,
        }
    }

    fn iff(&mut self) -> Result<Expression> {
        let left = self.implies()?;
        if !self.eat("iff") {
            return Ok(left);
        }
        let right = self.implies()?;
        if self.peek() == "iff" {
            return Err(Error::new(SyntaxError::IffChain, self.token()));
        }
        let first = left.span.clone();
        Ok(self.finish(&first, Form::Iff(left.into(), right.into())))
    }

    /// The forms that reach as far to the right as they can may start here too.
    fn implies(&mut self) -> Result<Expression> {
        if self.peek() == "if" {
            return self.if_then_else();
        }
        if let Some(fold) = self.peek_fold() {
            return self.over_ranges(fold);
        }
        let premise = self.or()?;
        if !self.eat("implies") {
            return Ok(premise);
        }
        let conclusion = self.nested(Parser::implies)?;
        let first = premise.span.clone();
        Ok(self.finish(&first, Form::Implies(premise.into(), conclusion.into())))
    }

    fn if_then_else(&mut self) -> Result<Expression> {
        let first = self.take();
        let test = self.expression()?;
        self.expect("then")?;
        let yes = self.expression()?;
        self.expect("else")?;
        let no = self.expression()?;
        Ok(self.finish(&first, Form::If(test.into(), yes.into(), no.into())))
    }

    fn peek_fold(&self) -> Option<Fold> {
        Fold::ALL
            .into_iter()
            .find(|fold| fold.keyword() == self.peek())
    }

    fn over_ranges(&mut self, fold: Fold) -> Result<Expression> {
        let first = self.take();
        let ranges = self.list(MAX_ITEMS, Parser::range)?;
        self.expect(":")?;
        let body = self.expression()?;
        Ok(self.finish(&first, Form::Over(fold, ranges, body.into())))
    }

    /// `u in {T, T}` or `T <= u < T`
    pub fn range(&mut self) -> Result<Range> {
        if self.peek_second() == "in" {
            let name = self.word()?;
            self.expect("in")?;
            return Ok(Range {
                name,
                choice: Choice::Among(self.set()?),
            });
        }
        let low = RangeEnd {
            term: self.nested(Parser::bitwise)?,
            strict: self.range_relation_is_strict()?,
        };
        let name = self.word()?;
        let strict = self.range_relation_is_strict()?;
        let high = RangeEnd {
            term: self.nested(Parser::bitwise)?,
            strict,
        };
        Ok(Range {
            name,
            choice: Choice::Between(low.into(), high.into()),
        })
    }

    fn range_relation_is_strict(&mut self) -> Result<bool> {
        let strict = self.eat("<");
        if !strict && !self.eat("<=") {
            return Err(self.expected("`<` or `<=`, as in `0 <= u < x`"));
        }
        Ok(strict)
    }

    fn or(&mut self) -> Result<Expression> {
        self.junction("or", Parser::and, Form::Or)
    }

    fn and(&mut self) -> Result<Expression> {
        self.junction("and", Parser::not, Form::And)
    }

    fn junction(
        &mut self,
        word: &str,
        operand: Level,
        join: fn(Vec<Expression>) -> Form,
    ) -> Result<Expression> {
        let leftmost = operand(self)?;
        if self.peek() != word {
            return Ok(leftmost);
        }
        let first = leftmost.span.clone();
        let mut operands = vec![leftmost];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.finish(&first, join(operands)))
    }

    fn not(&mut self) -> Result<Expression> {
        if self.peek() != "not" {
            return self.comparison();
        }
        let first = self.take();
        let operand = self.nested(Parser::not)?;
        Ok(self.finish(&first, Form::Not(operand.into())))
    }

    fn comparison(&mut self) -> Result<Expression> {
        let left = self.bitwise()?;
        let first = left.span.clone();
        if self.eat("in") {
            let members = self.set()?;
            return Ok(self.finish(&first, Form::In(left.into(), members)));
        }
        let mut links = Vec::new();
        let mut seen = Vec::new();
        while let Some(relation) = Relation::ALL
            .into_iter()
            .find(|relation| relation.symbol() == self.peek())
        {
            let symbol = self.take();
            if seen
                .iter()
                .any(|earlier| !may_share_a_chain(*earlier, relation))
            {
                return Err(Error::new(SyntaxError::MixedChain, &symbol));
            }
            if !seen.contains(&relation) {
                seen.push(relation);
            }
            links.push((relation, self.bitwise()?));
        }
        if links.is_empty() {
            return Ok(left);
        }
        Ok(self.finish(&first, Form::Comparisons(left.into(), links)))
    }

    fn bitwise(&mut self) -> Result<Expression> {
        self.operations(&[Binary::Xor, Binary::BitAnd, Binary::BitOr], Parser::sum)
    }

    fn sum(&mut self) -> Result<Expression> {
        self.operations(&[Binary::Add, Binary::Sub], Parser::product)
    }

    fn product(&mut self) -> Result<Expression> {
        self.operations(&[Binary::Mul, Binary::Div, Binary::Mod], Parser::primary)
    }

    fn operations(&mut self, operators: &[Binary], operand: Level) -> Result<Expression> {
        let leftmost = operand(self)?;
        let first = leftmost.span.clone();
        let mut to_the_left = leftmost.bare_operator();
        let mut rest = Vec::new();
        while let Some(&op) = operators.iter().find(|op| op.name() == self.peek()) {
            self.take();
            let right = operand(self)?;
            if let Some(fault) = ambiguity(to_the_left, op, right.bare_operator()) {
                return Err(Error::new(fault, &self.since(&first)));
            }
            to_the_left = Some(op);
            rest.push((op, right));
        }
        if rest.is_empty() {
            return Ok(leftmost);
        }
        Ok(self.finish(&first, Form::Operations(leftmost.into(), rest)))
    }

    fn primary(&mut self) -> Result<Expression> {
        let first = self.token().clone();
        let text = first.as_str();
        let form = if self.eat("-") {
            Form::Minus(self.nested(Parser::primary)?.into())
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            Form::Parenthesized(inner.into())
        } else if text.starts_with(|c: char| c.is_ascii_digit()) {
            self.numeral()?
        } else if is_name(text) || FUNCTIONS.contains(&text) || matches!(text, "P" | "N" | "grundy")
        {
            self.name_or_call()?
        } else if text == "if" || self.peek_fold().is_some() {
            return Err(Error::new(SyntaxError::NoVisibleEnd(text.into()), &first));
        } else {
            return Err(self.expected("a term"));
        };
        Ok(self.finish(&first, form))
    }

    fn numeral(&mut self) -> Result<Form> {
        let digits = self.take();
        match digits.as_str().parse() {
            Ok(value) => Ok(Form::Numeral(value)),
            Err(_) => Err(Error::new(SyntaxError::Numeral, &digits)),
        }
    }

    fn name_or_call(&mut self) -> Result<Form> {
        let name = self.take();
        if self.peek() != "(" && !FUNCTIONS.contains(&name.as_str()) {
            return Ok(Form::Name(name, None));
        }
        Ok(Form::Name(name, Some(self.tuple()?)))
    }

    /// `(T, T)` or `()`
    pub fn tuple(&mut self) -> Result<Tuple> {
        let first = self.token().clone();
        self.expect("(")?;
        let items = if self.peek() == ")" {
            Vec::new()
        } else {
            self.list(usize::MAX, Parser::expression)?
        };
        self.expect(")")?;
        Ok(Tuple {
            span: self.since(&first),
            items,
        })
    }

    /// `{T, T}`
    fn set(&mut self) -> Result<Vec<Expression>> {
        self.expect("{")?;
        let members = self.list(usize::MAX, Parser::expression)?;
        self.expect("}")?;
        Ok(members)
    }
}

/// A chain has no `!=`, and does not both rise and fall.
fn may_share_a_chain(a: Relation, b: Relation) -> bool {
    let rises = |relation| matches!(relation, Relation::Less | Relation::AtMost);
    match (a, b) {
        (Relation::Unequal, _) | (_, Relation::Unequal) => false,
        (Relation::Equal, _) | (_, Relation::Equal) => true,
        _ => rises(a) == rises(b),
    }
}

/// Why two readers could differ on an operator, given the bare ones to its left and to its right.
fn ambiguity(left: Option<Binary>, op: Binary, right: Option<Binary>) -> Option<SyntaxError> {
    match op {
        Binary::Add | Binary::Sub => {
            let beside_mod = left == Some(Binary::Mod) || right == Some(Binary::Mod);
            beside_mod.then_some(SyntaxError::BesideMod)
        }
        Binary::Mul | Binary::Div | Binary::Mod => {
            let after_div = matches!(left, Some(Binary::Div | Binary::Mod));
            after_div.then_some(SyntaxError::AfterDiv)
        }
        _ => {
            let beside_another = left.is_some_and(|left| left != op) || right.is_some();
            beside_another.then_some(SyntaxError::BesideBitwise)
        }
    }
}
