//! The trusted grammar: printable ASCII with no comments and no hints, parsed into the types below.

mod declaration;
mod expr;
mod parser;
mod term;
mod token;

pub use declaration::parse;
pub use expr::{Domain, Expr, Kind, Op, Range, Var};
pub use parser::Scope;
pub use token::{DECLARATIONS, FUNCTIONS, KEYWORDS, Span, tokens};

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub name: String,
    pub params: Vec<Var>,
    /// The `where` of each parameter.
    pub param_conditions: Vec<Expr>,
    pub coordinates: Vec<Var>,
    /// The `where` of `position`.
    pub position: Expr,
    pub moves: Vec<Move>,
    pub misere: bool,
    /// The digits from place 0 on, if one `octal` line gives all the moves.
    pub octal: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct Move {
    /// The follower: one position, or the parts of a sum.
    pub parts: Vec<Vec<Expr>>,
    pub ranges: Vec<Range>,
    pub condition: Expr,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    /// The `for`.
    pub params: Expr,
    pub fails: bool,
    /// Bare `P`, `N` and `grundy` have been given the coordinates as their arguments.
    pub body: Expr,
    /// The `where`.
    pub domain: Expr,
    pub by_move: Option<[Vec<Expr>; 2]>,
}

/// A parsed text.
pub struct File {
    pub game: Game,
    pub claims: Vec<Claim>,
    /// The parameters and `let`s.
    pub scope: Scope,
}

impl Game {
    /// The move with this number, counted from 1.
    pub fn rule(&self, number: usize) -> crate::error::Result<&Move> {
        let Some(rule) = self.moves.get(number.wrapping_sub(1)) else {
            reject!("move", "there is no move {number}")
        };
        Ok(rule)
    }
}
