//! The rules and the claim as a paper would state them, from the very text that the checker parsed.

use crate::document::{Block, listed, paragraph, prose};
use crate::set_off_remainders;
use mexcert_notation::VALUE_WORDS;
use mexcheck::Verified;
use mexcheck::language::{DECLARATIONS, Span, tokens};

const QUANTIFIERS: [&str; 4] = ["exists", "all", "count", "sum"];

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Declaration {
    /// As written, on one line.
    text: String,
    keyword: String,
    /// The tokens after the keyword.
    rest: Vec<String>,
}

/// A certificate may break its lines anywhere, so declarations are told apart by their keywords.
pub(crate) fn declarations(verified: &Verified) -> Vec<Declaration> {
    let source = verified.source().join("\n");
    let mut tokens = tokens(&source).expect("the checker has parsed this text");
    tokens.pop();
    let mut groups: Vec<Vec<Span>> = Vec::new();
    for token in tokens {
        // Any word may name a game or a claim, and the `move` of `by move` belongs to its claim.
        let continues = |group: &[Span]| match group {
            [keyword] if ["game", "claim"].contains(&keyword.as_str()) => true,
            [_, _, .., last] if last.as_str() == "by" => true,
            _ => !DECLARATIONS.contains(&token.as_str()),
        };
        match groups.last_mut().filter(|group| continues(group)) {
            Some(group) => group.push(token),
            None => groups.push(vec![token]),
        }
    }
    let declaration = |tokens: &[Span]| Declaration {
        text: source[tokens[0].start..tokens[tokens.len() - 1].end]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
        keyword: tokens[0].as_str().into(),
        rest: tokens[1..]
            .iter()
            .map(|token| token.as_str().into())
            .collect(),
    };
    groups.iter().map(Vec::as_slice).map(declaration).collect()
}

pub(crate) fn exact(source: &[Declaration]) -> Block {
    Block::Verbatim(
        source
            .iter()
            .map(|declaration| set_off_remainders(&declaration.text))
            .collect(),
    )
}

/// What comes before the exact statement.
pub(crate) fn exact_opening(source: &[Declaration]) -> Block {
    let is_unchanged =
        |declaration: &Declaration| set_off_remainders(&declaration.text) == declaration.text;
    let but = if source.iter().all(is_unchanged) {
        ""
    } else {
        ", with parentheses added where a remainder could be taken for a congruence"
    };
    paragraph(&format!(
        "*Exact statement.* This is the text that the checker read{but}."
    ))
}

impl Declaration {
    pub(crate) fn is_claim(&self) -> bool {
        self.keyword == "claim"
    }

    pub(crate) fn is_octal(&self) -> bool {
        self.keyword == "octal"
    }

    /// A parameter or a `let`, as a sentence.
    pub(crate) fn definition(&self) -> Option<String> {
        match (self.keyword.as_str(), split(&self.rest, "where")) {
            ("param", (name, None)) => {
                Some(format!("Let ${}$ be a natural number.", name.join(" ")))
            }
            ("param", (name, Some(condition))) => Some(format!(
                "Let ${}$ be a natural number with ${}$.",
                name.join(" "),
                condition.join(" ")
            )),
            ("let", _) => Some(abbreviation(&self.rest.join(" "))),
            _ => None,
        }
    }
}

/// A `let` without its keyword, as a sentence. It may stand for a condition, so it is not set as an equation.
pub(crate) fn abbreviation(definition: &str) -> String {
    format!("Write ${}$.", definition.replacen('=', "$ for $", 1))
}

/// What comes before the first such token, and what follows it.
fn split<'a>(tokens: &'a [String], word: &str) -> (&'a [String], Option<&'a [String]>) {
    tokens
        .iter()
        .position(|token| token == word)
        .map_or((tokens, None), |at| {
            (&tokens[..at], Some(&tokens[at + 1..]))
        })
}

/// The coordinates as a tuple.
pub(crate) fn current(verified: &Verified) -> String {
    let statement = verified.statement();
    let names: Vec<_> = statement
        .game
        .coordinates
        .iter()
        .map(|var| statement.scope.names[*var].as_str())
        .collect();
    format!("({})", names.join(", "))
}

/// The parameters, `let`s, positions and moves among the declarations.
pub(crate) fn game(verified: &Verified, source: &[Declaration]) -> Vec<Block> {
    let (game, current) = (&verified.statement().game, current(verified));
    let mut sentences = vec![format!("*The game* `{}`.", game.name)];
    let (mut moves, mut lead) = (Vec::new(), "followers");
    for declaration in source {
        let (head, condition) = split(&declaration.rest, "where");
        let with = |word| {
            condition.map_or(String::new(), |tokens| {
                format!(" {word} ${}$", tokens.join(" "))
            })
        };
        match declaration.keyword.as_str() {
            "position" => sentences.push(format!(
                "A position is a tuple ${current}$ of natural numbers{}.",
                with("with")
            )),
            "octal" => {
                let code = declaration.rest.concat();
                sentences.push(format!(
                    "A position is a heap of $n$ tokens, with the moves of the octal game {code}."
                ));
                lead = "further followers";
            }
            "move" => {
                let (follower, ranges) = split(head, "for");
                let ranges = ranges.map_or(String::new(), |tokens| {
                    format!(" for ${}$", tokens.join(" "))
                });
                moves.push(prose(&format!(
                    "${}${ranges}{}",
                    follower.join(" "),
                    with("if")
                )));
            }
            _ => sentences.extend(declaration.definition()),
        }
    }
    let mut closing = Vec::new();
    if !moves.is_empty() {
        sentences.push(format!("The {lead} of ${current}$ are:"));
        closing.push("A result that is not a position is no move.");
    }
    if game.moves.iter().any(|rule| rule.parts.len() > 1) {
        closing.push("In a sum of positions, a move is made in one of the parts.");
    }
    closing.push(if game.misere {
        "Whoever cannot move wins (misère play)."
    } else {
        "Whoever cannot move loses."
    });
    closing.push("The previous player wins from the positions in $P$, and the next player from those in $N$.");
    closing.extend((!game.misere).then_some("$grundy$ is the Grundy value."));
    let moves = (!moves.is_empty()).then_some(Block::Numbered(moves));
    [paragraph(&sentences.join(" "))]
        .into_iter()
        .chain(moves)
        .chain([paragraph(&closing.join(" "))])
        .collect()
}

pub(crate) fn claim(verified: &Verified, source: &[Declaration]) -> Vec<Block> {
    let statement = verified.statement();
    let tokens = source
        .iter()
        .find(|declaration| declaration.is_claim())
        .map_or(&[][..], |claim| &claim.rest[1..]);
    // Each quantifier in the `for` has a colon of its own.
    let mut open = 0;
    let colon = tokens.iter().position(|token| {
        open += i32::from(QUANTIFIERS.contains(&token.as_str())) - i32::from(token == ":");
        open < 0
    });
    let (head, tail) = tokens.split_at(colon.expect("a claim has a colon"));
    let (tail, by_move) = split(&tail[1 + usize::from(statement.claim.fails)..], "by");
    let (body, domain) = split(tail, "where");

    let names: Vec<_> = statement
        .game
        .params
        .iter()
        .map(|var| format!("${}$", statement.scope.names[*var]))
        .collect();
    let scope = match split(head, "for").1 {
        Some(condition) => format!("Whenever ${}$, the", condition.join(" ")),
        None if names.is_empty() => "The".into(),
        None => format!("For every {}, the", listed(&names)),
    };
    let with = domain.map_or(String::new(), |tokens| {
        format!(" with ${}$", tokens.join(" "))
    });
    let says = match (statement.claim.fails, statement.free.is_empty()) {
        (false, false) => format!("holds at every position ${}${with}", current(verified)),
        (true, false) => format!("fails at some position ${}${with}", current(verified)),
        (false, true) => format!("holds{with}"),
        (true, true) => format!("fails{with}"),
    };
    let mut blocks = vec![paragraph(&format!(
        "*Claim.* {scope} following condition {says}:"
    ))];
    blocks.push(Block::Display(super::formula(&with_positions(
        body,
        &current(verified),
    ))));
    let has_phi = verified
        .source()
        .iter()
        .any(|line| line.contains("floor_phi"));
    blocks.extend(has_phi.then(|| paragraph("Here $floor_phi$ is the golden ratio.")));
    blocks.extend(
        by_move.map(|ends| paragraph(&format!("The move ${}$ shows this.", ends[1..].join(" ")))),
    );
    blocks
}

/// The body, with the current position given to each bare `P`, `N` and `grundy`.
fn with_positions(body: &[String], current: &str) -> String {
    let complete = |(index, token): (usize, &String)| {
        let is_bare = VALUE_WORDS.contains(&token.as_str())
            && body.get(index + 1).is_none_or(|next| next != "(");
        format!("{token}{} ", if is_bare { current } else { "" })
    };
    body.iter().enumerate().map(complete).collect()
}
