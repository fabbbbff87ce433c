//! The grammar of terms and conditions, one function to a level, from the loosest to the tightest.

use super::parser::{MAX_ITEMS, Parser};
use super::token::{FUNCTIONS, is_name};
use super::written::{Binder, Choice, Expression, Form, Range, RangeEnd, Relation, Tuple};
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
        if let Some(binder) = self.peek_binder() {
            return self.over_ranges(binder);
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

    /// The word that starts a form over ranges here, if one does.
    ///
    /// In the second grammar, a word that touches a `(` is a call: `sum(x)` is not `sum (a + 1) <= i <= n: T`.
    fn peek_binder(&self) -> Option<Binder> {
        let among = |binders: [Binder; 4]| {
            binders
                .into_iter()
                .find(|binder| binder.keyword() == self.peek())
        };
        if !self.has_new_forms() {
            return among(Binder::OF_FIRST_GRAMMAR);
        }
        let second = self.peek_second();
        let is_call = second == "(" && self.second_is_attached();
        if self.peek() == "least" {
            // It may be a declared name, which an operator follows.
            let starts_range = (matches!(second, "(" | "[") && !self.second_is_attached())
                || starts_operand(second)
                || second == "sum";
            return starts_range.then_some(Binder::Least);
        }
        match among(Binder::OF_LISTS) {
            Some(binder) => (!is_call).then_some(binder),
            None => among(Binder::OF_FIRST_GRAMMAR),
        }
    }

    fn over_ranges(&mut self, binder: Binder) -> Result<Expression> {
        let first = self.take();
        let ranges = self.list(MAX_ITEMS, Parser::range)?;
        self.expect(":")?;
        let body = self.expression()?;
        Ok(self.finish(&first, Form::Over(binder, ranges, body.into())))
    }

    /// `T <= u < T`, `u in {T, T}`, `u in L`, `u >= T` or `u`
    pub fn range(&mut self) -> Result<Range> {
        let starts_with_name = match self.peek_second() {
            "in" => true,
            ">" | ">=" | "," | ":" => self.has_new_forms(),
            _ => false,
        };
        if starts_with_name {
            return Ok(Range {
                name: self.word()?,
                choice: self.choice_after_name()?,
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

    fn choice_after_name(&mut self) -> Result<Choice> {
        if self.eat("in") {
            if self.peek() == "{" || !self.has_new_forms() {
                return Ok(Choice::Among(self.set()?));
            }
            return Ok(Choice::EntryOf(self.nested(Parser::primary)?.into()));
        }
        let strict = self.eat(">");
        if !strict && !self.eat(">=") {
            return Ok(Choice::From(None));
        }
        let low = RangeEnd {
            term: self.nested(Parser::bitwise)?,
            strict,
        };
        Ok(Choice::From(Some(low.into())))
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
        if self.eat("-") {
            let operand = self.nested(Parser::primary)?;
            return Ok(self.finish(&first, Form::Minus(operand.into())));
        }
        let form = self.atom()?;
        let atom = self.finish(&first, form);
        let mut subscripts = Vec::new();
        while self.peek() == "[" {
            subscripts.push(self.subscript()?);
        }
        if subscripts.is_empty() {
            return Ok(atom);
        }
        Ok(self.finish(&first, Form::Subscripted(atom.into(), subscripts)))
    }

    fn atom(&mut self) -> Result<Form> {
        let token = self.token().clone();
        match token.as_str() {
            "(" => self.parenthesized(),
            "[" => self.list_in_brackets(),
            "mex" if self.has_new_forms() && self.peek_second() == "{" => self.mex(),
            word if word == "if" || self.peek_binder().is_some() => {
                Err(Error::new(SyntaxError::NoVisibleEnd(word.into()), &token))
            }
            "sum" | "xor" if self.has_new_forms() => self.name_or_call(),
            text if text.starts_with(|c: char| c.is_ascii_digit()) => self.numeral(),
            text if starts_operand(text) => self.name_or_call(),
            _ => Err(self.expected("a term")),
        }
    }

    fn parenthesized(&mut self) -> Result<Form> {
        self.expect("(")?;
        let inner = self.expression()?;
        self.expect(")")?;
        Ok(Form::Parenthesized(inner.into()))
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

/// Whether the token is a numeral, or a word that has a value or takes arguments.
fn starts_operand(token: &str) -> bool {
    let is_numeral = token.starts_with(|c: char| c.is_ascii_digit());
    is_numeral
        || is_name(token)
        || FUNCTIONS.contains(&token)
        || matches!(token, "P" | "N" | "grundy")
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
