//! Rewrites the notation of papers that needs more than another spelling: floors, products with no sign, arrows, and
//! single coordinates with no parentheses.

use crate::Diagnostic;
use crate::scan::Token;

const MAX_NESTING: usize = 64;
const BRACKETS: [(&str, &str); 4] = [("(", ")"), ("{", "}"), ("⌊", "⌋"), ("⌈", "⌉")];
const BITWISE: [&str; 3] = ["xor", "&", "|"];
const PRODUCTS: [&str; 4] = ["*", "div", "mod", "/"];

/// A token, or brackets with all that is between them.
enum Piece {
    Token(Token),
    Group(Token, Vec<Piece>, Token),
    /// A product or quotient that was typed as one operand.
    Tight(Vec<Piece>),
}

impl Piece {
    fn token(&self) -> Option<&Token> {
        if let Piece::Token(token) = self {
            Some(token)
        } else {
            None
        }
    }

    fn is(&self, texts: &[&str]) -> bool {
        self.token()
            .is_some_and(|token| texts.contains(&token.text.as_str()))
    }

    fn in_parentheses(&self) -> bool {
        matches!(self, Piece::Group(open, ..) if open.text == "(")
    }

    fn is_operand(&self) -> bool {
        self.token().is_none_or(Token::ends_operand)
    }

    fn first(&self) -> &Token {
        match self {
            Piece::Token(token) | Piece::Group(token, ..) => token,
            Piece::Tight(pieces) => pieces[0].first(),
        }
    }
}

/// One declaration in the checker's grammar.
pub(crate) fn rewrite(tokens: Vec<Token>) -> Result<Vec<Token>, Diagnostic> {
    let mut pieces = nest(tokens)?;
    let by_move = pieces
        .windows(2)
        .position(|pair| pair[0].is(&["by"]) && pair[1].is(&["move"]));
    let end = by_move.unwrap_or(pieces.len());
    arrows(&mut pieces[..end]);
    if pieces[0].is(&["position", "move"]) {
        let end = pieces
            .iter()
            .position(|piece| piece.is(&["for", "where"]))
            .unwrap_or(pieces.len());
        parenthesise(&mut pieces, 1, end);
    } else if let (Some(by), Some(arrow)) =
        (by_move, pieces.iter().position(|piece| piece.is(&["->"])))
    {
        let end = pieces.len();
        parenthesise(&mut pieces, arrow + 1, end);
        parenthesise(&mut pieces, by + 2, arrow);
    }
    let mut tokens = Vec::new();
    flatten(pieces, &mut tokens);
    Ok(tokens)
}

fn nest(tokens: Vec<Token>) -> Result<Vec<Piece>, Diagnostic> {
    let mut open: Vec<(Token, Vec<Piece>)> = Vec::new();
    let mut pieces = Vec::new();
    for token in tokens {
        if BRACKETS.iter().any(|(left, _)| *left == token.text) {
            if open.len() == MAX_NESTING {
                return Err(Diagnostic::at(
                    &token.place,
                    format!("more than {MAX_NESTING} levels of nesting"),
                ));
            }
            open.push((token, std::mem::take(&mut pieces)));
        } else if let Some((left, _)) = BRACKETS.iter().find(|(_, right)| *right == token.text) {
            let Some((opener, outer)) = open.pop().filter(|(opener, _)| opener.text == *left)
            else {
                return Err(Diagnostic::at(
                    &token.place,
                    format!("this `{}` closes no `{left}`", token.text),
                ));
            };
            let inner = products(std::mem::replace(&mut pieces, outer));
            let function = pieces.pop_if(|piece| *left == "(" && piece.is(&["floor", "ceil"]));
            let kind = function.as_ref().map_or(&opener, Piece::first).clone();
            pieces.push(match kind.text.as_str() {
                "floor" | "⌊" => quotient(&kind, inner, &token, false)?,
                "ceil" | "⌈" => quotient(&kind, inner, &token, true)?,
                _ => Piece::Group(opener, inner, token),
            });
        } else {
            pieces.push(Piece::Token(token));
        }
    }
    match open.pop() {
        Some((opener, _)) => Err(Diagnostic::at(
            &opener.place,
            format!("this `{}` is never closed", opener.text),
        )),
        None => Ok(products(pieces)),
    }
}

/// `floor(a / b)` is `a div b`, and `ceil(a / b)` is `-(-a div b)`.
fn quotient(
    open: &Token,
    mut inner: Vec<Piece>,
    close: &Token,
    up: bool,
) -> Result<Piece, Diagnostic> {
    // Rounding `1 - a / b` is not the same as rounding `a / b`, so nothing looser than a product may stand inside.
    let plain = inner.iter().enumerate().all(|(i, piece)| {
        piece.is_operand() || piece.is(&["*", "/"]) || i == 0 && piece.is(&["-"])
    });
    let slashes: Vec<usize> = (0..inner.len()).filter(|i| inner[*i].is(&["/"])).collect();
    let (true, &[slash]) = (plain, &slashes[..]) else {
        let message = "rounding takes one quotient, as in `floor((x + z) / k)`; for the golden ratio there is `floor_phi(n)`";
        return Err(Diagnostic::at(
            &(open.place.start..close.place.end),
            message,
        ));
    };
    inner[slash] = Piece::Token(inner[slash].first().beside("div"));
    start_at(&mut inner[0], open);
    if !up {
        return Ok(Piece::Tight(inner));
    }
    inner.insert(0, Piece::Token(open.beside("-")));
    Ok(Piece::Tight(vec![
        Piece::Token(open.beside("-")),
        Piece::Group(open.beside("("), inner, close.beside(")")),
    ]))
}

/// Stretches the piece back over its opening bracket, so that `2⌊a / b⌋` is seen as a product.
fn start_at(piece: &mut Piece, open: &Token) {
    match piece {
        Piece::Token(token) | Piece::Group(token, ..) => token.place.start = open.place.start,
        Piece::Tight(pieces) => start_at(&mut pieces[0], open),
    }
}

/// A numeral that touches a name, a call or a bracket multiplies it.
fn products(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut result = Vec::new();
    let mut pieces = pieces.into_iter().peekable();
    while let Some(piece) = pieces.next() {
        let numeral = piece.token().filter(|token| token.is_numeral()).cloned();
        let touches = |next: &Piece| {
            numeral
                .as_ref()
                .is_some_and(|numeral| numeral.place.end == next.first().place.start)
        };
        let Some(factor) = pieces.next_if(|next| touches(next) && next.is_operand()) else {
            result.push(piece);
            continue;
        };
        let arguments = pieces.next_if(|next| factor.token().is_some() && next.in_parentheses());
        let times = Piece::Token(piece.first().beside("*"));
        result.push(Piece::Tight(
            [piece, times, factor]
                .into_iter()
                .chain(arguments)
                .collect(),
        ));
    }
    result
}

/// Outside `by move`, an arrow is an implication.
fn arrows(pieces: &mut [Piece]) {
    for piece in pieces {
        match piece {
            Piece::Token(token) if token.text == "->" => token.text = "implies".into(),
            Piece::Token(_) => {}
            Piece::Group(_, inner, _) | Piece::Tight(inner) => arrows(inner),
        }
    }
}

/// Puts parentheses round a single coordinate. Groups joined by `+` are a sum of positions, and stay.
fn parenthesise(pieces: &mut Vec<Piece>, start: usize, end: usize) {
    let Some(tuple) = pieces.get(start..end).filter(|tuple| !tuple.is_empty()) else {
        return;
    };
    let is_sum = tuple.iter().enumerate().all(|(i, piece)| {
        if i % 2 == 0 {
            piece.in_parentheses()
        } else {
            piece.is(&["+"])
        }
    });
    let is_tuple = matches!(&tuple[0], Piece::Group(_, inner, _) if inner.iter().any(|piece| piece.is(&[","])));
    if !is_sum && !is_tuple {
        let (open, close) = (
            tuple[0].first().beside("("),
            tuple[tuple.len() - 1].first().beside(")"),
        );
        let inner = pieces.drain(start..end).collect();
        pieces.insert(start, Piece::Group(open, inner, close));
    }
}

/// Writes parentheses only where they matter, so that the statement is the one that the clean file gives.
fn flatten(pieces: Vec<Piece>, tokens: &mut Vec<Token>) {
    let mut pieces = pieces.into_iter().peekable();
    while let Some(piece) = pieces.next() {
        match piece {
            Piece::Token(token) => tokens.push(token),
            Piece::Group(open, inner, close) => {
                tokens.push(open);
                flatten(inner, tokens);
                tokens.push(close);
            }
            Piece::Tight(inner) => {
                let is_product =
                    inner[0].first().is_numeral() && inner.iter().all(|piece| !piece.is(&["div"]));
                let is_negation = inner.len() == 2;
                let next = pieces.peek();
                let bound_after =
                    next.is_some_and(|next| next.is(&BITWISE) || !is_product && next.is(&PRODUCTS));
                let wrap = !is_negation && (bound_after || binds_tightly(tokens, is_product));
                let first = inner[0].first().clone();
                tokens.extend(wrap.then(|| first.beside("(")));
                flatten(inner, tokens);
                let close = tokens.last().filter(|_| wrap).map(|last| last.beside(")"));
                tokens.extend(close);
            }
        }
    }
}

/// Whether what was written last would take only the first factor of what comes next.
fn binds_tightly(tokens: &[Token], is_product: bool) -> bool {
    let signs = tokens
        .iter()
        .rev()
        .take_while(|token| token.text == "-")
        .count();
    let Some(before) = tokens[..tokens.len() - signs].last() else {
        return false;
    };
    let negated = signs > usize::from(before.ends_operand());
    BITWISE.contains(&before.text.as_str())
        || PRODUCTS.contains(&before.text.as_str())
        || negated && !is_product
}
