//! Has the checker read a whole file when it is opened, so that every error of sorts shows with its place.
//!
//! The checker reads a list only at a known length, and a `let` that takes a list or mentions `P` only where it is
//! called. So open lengths are given small values, and such a `let` is called for the purpose.

use crate::assemble::{assemble, without_truths};
use crate::declaration::{Declaration, needed};
use crate::excerpt::Excerpt;
use crate::fault::{Diagnostic, Fault, Result};
use crate::lengths::{Setting, small_setting};
use crate::token::Token;
use mexcheck_language::error::{self, SyntaxError};
use mexcheck_language::meaning::{File, Outline};
use mexcheck_language::syntax::Grammar;
use std::collections::HashSet;
use std::sync::Arc;

/// For a `let` with no more arguments than this, every choice between numbers and lists is tried.
const MAX_OPEN_ARGUMENTS: usize = 6;
/// The most times that part of a file is read again for the sake of unused `let`s.
const MAX_READINGS: usize = 1000;

pub(crate) struct Trial<'a> {
    pub text: &'a Arc<str>,
    pub declarations: &'a [Declaration],
    /// The terms of every `measure`.
    pub measures: Vec<&'a [Token]>,
}

impl Trial<'_> {
    /// The lowest grammar in which all of the file reads.
    pub(crate) fn grammar(&self) -> Result<Grammar> {
        let all: Vec<&Declaration> = self.declarations.iter().collect();
        let first = assemble(self.text, &all, Grammar::First);
        if self.read(&first, Grammar::First, &Setting::new()).is_ok() {
            return Ok(Grammar::First);
        }
        let whole = assemble(self.text, &all, Grammar::Second);
        let outline = Outline::read(whole.text(), Grammar::Second);
        let outline = outline.map_err(|error| whole.diagnose(&error))?;
        if let Some(setting) = small_setting(&outline, &whole)? {
            let file = self.read(&whole, Grammar::Second, &setting)?;
            self.call_unused_lets(file, &setting)?;
        }
        Ok(Grammar::Second)
    }

    fn read(&self, whole: &Excerpt, grammar: Grammar, setting: &Setting) -> Result<File> {
        let file = File::read(whole.text(), grammar, setting);
        let file = file.map_err(|error| whole.diagnose(&error))?;
        let mut scope = file.scope.clone();
        for term in &self.measures {
            let term = Excerpt::new(self.text, [&without_truths(term)[..]]);
            let read = scope
                .show_position(&file.game)
                .and_then(|()| scope.term(term.text()));
            if let Err(error) = read {
                let mut diagnostic = term.diagnose(&error);
                diagnostic.place.get_or_insert(term.place());
                return Err(diagnostic);
            }
            scope.hide_position(&file.game);
        }
        Ok(file)
    }

    fn call_unused_lets(&self, mut file: File, setting: &Setting) -> Result<()> {
        let used = needed(self.declarations, |other| other.keyword() != "let", &[]);
        let used: HashSet<&str> = used
            .into_iter()
            .filter(|declaration| declaration.is_optional())
            .map(Declaration::name)
            .collect();
        let mut readings = 0;
        for unused in self.declarations {
            if unused.keyword() != "let" || unused.group.is_some() || used.contains(unused.name()) {
                continue;
            }
            let mut on_numbers = uses(unused, 0).into_iter();
            if !on_numbers.any(|text| file.scope.condition(&text).is_ok())
                && readings < MAX_READINGS
            {
                self.call_in_a_claim(unused, setting, &mut readings)?;
            }
        }
        Ok(())
    }

    /// The `let` is right if some choice of numbers and lists suits it. If none does, the error is that of the choice
    /// which got furthest.
    fn call_in_a_claim(
        &self,
        unused: &Declaration,
        setting: &Setting,
        readings: &mut usize,
    ) -> Result<()> {
        let is_wanted =
            |other: &Declaration| ["game", "position", "octal"].contains(&other.keyword());
        let declarations = needed(self.declarations, is_wanted, &unused.tokens[1..2]);
        let before = assemble(self.text, &declarations, Grammar::Second);
        let arity = arity(unused);

        let mut furthest: Option<Diagnostic> = None;
        for lists in 0..1 << arity.min(MAX_OPEN_ARGUMENTS) {
            for body in uses(unused, lists) {
                *readings += 1;
                let text = format!("{}\nclaim trial: {body}", before.text());
                let Err(error) = File::read(&text, Grammar::Second, setting) else {
                    return Ok(());
                };
                if error.fault().is_limit() {
                    return Ok(());
                }
                let found = before.diagnose(&error);
                let start =
                    |diagnostic: &Diagnostic| diagnostic.place.clone().map(|place| place.start);
                if furthest
                    .as_ref()
                    .is_none_or(|old| start(old) < start(&found))
                {
                    furthest = Some(found);
                }
            }
        }
        let is_certain = |found: &Diagnostic| arity <= MAX_OPEN_ARGUMENTS || !is_about_lists(found);
        furthest.filter(is_certain).map_or(Ok(()), Err)
    }
}

fn is_about_lists(diagnostic: &Diagnostic) -> bool {
    let Fault::Language(fault) = &diagnostic.fault else {
        return false;
    };
    matches!(
        **fault,
        error::Fault::Syntax(SyntaxError::NumberForList | SyntaxError::ListForNumber)
    )
}

fn arity(abbreviation: &Declaration) -> usize {
    let heading = abbreviation
        .body()
        .iter()
        .take_while(|token| token.text != "=");
    heading.filter(|token| token.is_word()).count()
}

/// A call as a condition, and as a number or a list. Each bit of `lists` makes one argument a list.
fn uses(abbreviation: &Declaration, lists: usize) -> [String; 2] {
    let is_list = |index: usize| index < MAX_OPEN_ARGUMENTS && lists >> index & 1 == 1;
    let arguments: Vec<&str> = (0..arity(abbreviation))
        .map(|index| if is_list(index) { "[1]" } else { "1" })
        .collect();
    let mut call = abbreviation.name().to_string();
    if !arguments.is_empty() {
        call += &format!("({})", arguments.join(", "));
    }
    [format!("{call} = {call}"), call]
}
