//! A whole game file: its claims, each with the declarations that it needs, and its hints.

use crate::scan::{self, Token};
use crate::{Diagnostic, Excerpt, Warning, notation, print};
use mexcheck::Error;
use mexcheck::language::{self, File};
use std::collections::HashSet;
use std::ops::Range;

pub struct GameFile {
    text: String,
    /// Those of the checker's grammar, in order.
    declarations: Vec<Vec<Token>>,
    /// Each `proof` with its `let`s and lemmas.
    proofs: Vec<Vec<Vec<Token>>>,
    measures: Vec<Vec<String>>,
    parsed: File,
    warnings: Vec<Warning>,
}

/// What the user has written to help the search with one claim.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The terms of each `measure`, with `let`s written out.
    pub measures: Vec<Vec<String>>,
    /// What follows `proof NAME`, one `let` or `lemma` to a line, after the file's `let`s that only it uses.
    /// An error whose span is in this very text is shown in the user's file.
    pub proof: Option<Excerpt>,
}

fn keyword(declaration: &[Token]) -> &str {
    &declaration[0].text
}

fn name(declaration: &[Token]) -> &str {
    declaration.get(1).map_or("", |token| &token.text)
}

fn excerpt<'a>(declarations: impl IntoIterator<Item = &'a Vec<Token>>) -> Excerpt {
    Excerpt::new(declarations.into_iter().map(Vec::as_slice))
}

fn diagnose(error: &Error, excerpt: &Excerpt) -> Diagnostic {
    let place = error
        .span()
        .filter(|span| *span.text == *excerpt.text())
        .map(|span| excerpt.origin(span.start..span.end));
    Diagnostic {
        message: error.message().into(),
        place,
    }
}

impl GameFile {
    /// Reads the text that [`crate::decode`] gives.
    pub fn parse(text: &str) -> Result<GameFile, Diagnostic> {
        let (mut declarations, mut proofs, mut measures) =
            (Vec::new(), Vec::<Vec<_>>::new(), Vec::new());
        // A `let` after a `proof` belongs to it only if a lemma follows.
        let mut lets = 0;
        for tokens in scan::declarations(text)? {
            let tokens = notation::rewrite(tokens)?;
            let is_let = keyword(&tokens) == "let";
            match (keyword(&tokens), proofs.last_mut()) {
                ("lemma", Some(proof)) => proof.extend(
                    declarations
                        .drain(declarations.len() - lets..)
                        .chain([tokens]),
                ),
                ("proof", _) => proofs.push(vec![tokens]),
                ("measure", _) => measures.push(tokens),
                _ => declarations.push(tokens),
            }
            lets = if is_let { lets + 1 } else { 0 };
        }
        let whole = excerpt(&declarations);
        let parsed = language::parse(whole.text()).map_err(|error| diagnose(&error, &whole))?;
        let measures = measures
            .iter()
            .map(|tokens| measure(&parsed, tokens))
            .collect::<Result<_, _>>()?;
        let file = GameFile {
            text: text.into(),
            declarations,
            proofs,
            measures,
            parsed,
            warnings: Vec::new(),
        };
        file.check_names()?;
        Ok(file)
    }

    fn check_names(&self) -> Result<(), Diagnostic> {
        let mut claims = HashSet::new();
        for claim in self
            .declarations
            .iter()
            .filter(|tokens| keyword(tokens) == "claim")
        {
            if !claims.insert(name(claim)) {
                return Err(Diagnostic::at(
                    &claim[1].place,
                    format!("there is already a claim `{}`", name(claim)),
                ));
            }
        }
        for title in self.proofs.iter().map(|proof| &proof[0]) {
            if !claims.remove(name(title)) {
                let message = "`proof` takes the name of a claim that has no other proof";
                return Err(Diagnostic::at(
                    &title[title.len().min(2) - 1].place,
                    message,
                ));
            }
            if let Some(stray) = title.get(2) {
                return Err(Diagnostic::at(
                    &stray.place,
                    format!("expected `let` or `lemma`, found `{}`", stray.text),
                ));
            }
        }
        Ok(())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The warnings and notes on the whole file, in the order of the text.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub fn parsed(&self) -> &File {
        &self.parsed
    }

    pub fn claims(&self) -> impl Iterator<Item = &str> {
        self.parsed.claims.iter().map(|claim| claim.name.as_str())
    }

    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.parsed
            .game
            .params
            .iter()
            .map(|var| self.parsed.scope.names[*var].as_str())
    }

    fn claim(&self, claim: &str) -> Option<&Vec<Token>> {
        self.declarations
            .iter()
            .find(|tokens| keyword(tokens) == "claim" && name(tokens) == claim)
    }

    /// The rules and this claim, with only the parameters and `let`s that they need. With no claim, just the rules.
    pub fn statement(&self, claim: Option<&str>) -> Excerpt {
        excerpt(self.needed(claim, &[]))
    }

    /// The declarations that the rules, the claim and these lines of a proof use.
    fn needed(&self, claim: Option<&str>, hints: &[Vec<Token>]) -> Vec<&Vec<Token>> {
        let mut mentioned: HashSet<&str> = hints
            .iter()
            .flatten()
            .map(|token| token.text.as_str())
            .collect();
        let mut needed = Vec::new();
        for tokens in self.declarations.iter().rev() {
            let (wanted, first_use) = match keyword(tokens) {
                "param" | "let" => (mentioned.contains(name(tokens)), 2),
                "claim" => (Some(name(tokens)) == claim, 2),
                "position" | "move" => (true, 1),
                _ => (true, tokens.len()),
            };
            if wanted {
                mentioned.extend(tokens[first_use..].iter().map(|token| token.text.as_str()));
                needed.push(tokens);
            }
        }
        needed.reverse();
        needed
    }

    /// The hints for a claim, or for the bare rules.
    pub fn hints(&self, claim: Option<&str>) -> Hints {
        let proof = self
            .proofs
            .iter()
            .find(|proof| Some(name(&proof[0])) == claim)
            .map(|proof| {
                let stated = self.needed(claim, &[]);
                let mut lets = self.needed(claim, &proof[1..]);
                lets.retain(|tokens| {
                    keyword(tokens) == "let"
                        && !stated.iter().any(|other| std::ptr::eq(*other, *tokens))
                });
                excerpt(lets.into_iter().chain(&proof[1..]))
            });
        Hints {
            measures: self.measures.clone(),
            proof,
        }
    }

    /// Where the claim's name stands.
    pub fn place(&self, claim: &str) -> Option<Range<usize>> {
        self.claim(claim).map(|tokens| tokens[1].place.clone())
    }

    /// The comment lines directly above the claim, as one paragraph.
    pub fn caption(&self, claim: &str) -> Option<String> {
        let (above, indent) = self.text[..self.claim(claim)?[0].place.start].rsplit_once('\n')?;
        let comments = above
            .split('\n')
            .rev()
            .map_while(|line| line.trim_start().strip_prefix('#'));
        let mut lines: Vec<&str> = comments
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        lines.reverse();
        (indent.trim().is_empty() && !lines.is_empty()).then(|| lines.join(" "))
    }

    /// Places an error that came up in the work on a claim, or on the bare rules. One with no place of its own in the
    /// file points at the claim.
    pub fn locate(&self, claim: Option<&str>, error: &Error) -> Diagnostic {
        let proof = self.hints(claim).proof;
        let place = [Some(self.statement(claim)), proof]
            .iter()
            .flatten()
            .find_map(|excerpt| diagnose(error, excerpt).place);
        Diagnostic {
            message: error.message().into(),
            place: place.or_else(|| self.place(claim?)),
        }
    }
}

/// The terms of a `measure`, written so that they need no `let`.
fn measure(file: &File, tokens: &[Token]) -> Result<Vec<String>, Diagnostic> {
    let mut scope = file.scope.clone();
    scope
        .show(&file.game.coordinates)
        .map_err(|error| Diagnostic::at(&tokens[0].place, error.message()))?;
    let term = |term: &[Token]| {
        let text = Excerpt::new([term]);
        let parsed = scope.term(text.text()).map_err(|error| match term {
            [] => Diagnostic::at(
                &tokens[0].place,
                "`measure` takes terms with commas between them",
            ),
            _ => diagnose(&error, &text),
        })?;
        Ok(print(&parsed, &file.scope))
    };
    split_at_commas(&tokens[1..]).map(term).collect()
}

/// A comma inside brackets does not split.
fn split_at_commas(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let mut depth = 0;
    tokens.split(move |token| {
        match token.text.as_str() {
            "(" | "{" => depth += 1,
            ")" | "}" => depth -= 1,
            _ => {}
        }
        depth == 0 && token.text == ","
    })
}
