//! An answer of `solve`.

use super::Params;
use crate::commands::solve::{Answer, Value};
use mexcheck_language::arithmetic::Int;
use serde::Serialize;

#[derive(Serialize)]
pub struct Line<'a> {
    params: Params,
    #[serde(flatten)]
    own: Entry<'a>,
    followers: Option<Vec<Entry<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// A position or a sum. What is undefined, or was not found in time, is `null`.
#[derive(Serialize)]
struct Entry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a [Int]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<&'a [Vec<Int>]>,
    outcome: Option<char>,
    grundy: Option<Int>,
}

impl<'a> Line<'a> {
    pub fn of(answer: &'a Answer, at: &'a [Int], params: Params) -> Line<'a> {
        match answer {
            Answer::Solved(solution) => Line {
                params,
                own: Entry::of(&solution.own),
                followers: solution
                    .followers
                    .as_ref()
                    .map(|values| values.iter().map(Entry::of).collect()),
                by: solution.by.as_deref(),
                reason: None,
            },
            Answer::Unknown(unknown) => Line {
                params,
                own: Entry {
                    position: Some(at),
                    sum: None,
                    outcome: None,
                    grundy: None,
                },
                followers: None,
                by: None,
                reason: Some(unknown.to_string()),
            },
        }
    }
}

impl<'a> Entry<'a> {
    fn of(value: &'a Value) -> Entry<'a> {
        let is_sum = value.parts.len() != 1;
        Entry {
            position: (!is_sum).then(|| value.parts[0].as_slice()),
            sum: is_sum.then_some(&value.parts),
            outcome: value.is_p.map(letter),
            grundy: value.grundy,
        }
    }
}

pub fn letter(is_p: bool) -> char {
    if is_p { 'P' } else { 'N' }
}
