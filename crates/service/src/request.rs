//! What a caller asks for. Values are text, as on the command line, since JSON's numbers lose digits in a browser.

use crate::error::{Error, Result};
use mexcert::commands::sweep::NamedValues;
use mexcert::commands::values::{ValueError, named_values, natural, position, seconds};
use mexcert::commands::window::Window;
use mexcert_report::{Format, Shown};
use mexcert_schedule::{Method, Options};
use mexcheck_language::arithmetic::Int;
use serde::Deserialize;
use std::time::Duration;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Decode,
    Outline,
    Rules,
    Prove,
    Bundle,
    Discover,
    Solve,
    Play,
    Table,
    Plot,
    Check,
    Explain,
}

/// Each field means what the flag of its name does. A command ignores those that it has no use for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub command: Command,
    /// What messages call the game file. Without it they use the name of the game.
    pub path: Option<String>,
    #[serde(default)]
    pub claims: Vec<String>,
    #[serde(default)]
    set: Vec<String>,
    #[serde(default)]
    slice: Vec<String>,
    /// One position, or for `play` the parts of a sum.
    #[serde(default)]
    at: Vec<String>,
    #[serde(default)]
    methods: Vec<String>,
    up_to: Option<String>,
    timeout: Option<String>,
    work: Option<String>,
    show: Option<String>,
    format: Option<String>,
}

impl Request {
    pub fn set(&self) -> Result<Vec<NamedValues>> {
        read_each("--set", &self.set, named_values)
    }

    pub fn parts(&self) -> Result<Vec<Vec<Int>>> {
        read_each("--at", &self.at, position)
    }

    pub fn position(&self) -> Result<Vec<Int>> {
        self.parts()?.pop().ok_or(Error::Missing("--at"))
    }

    pub fn up_to(&self) -> Result<Option<Int>> {
        Ok(read_each("--up-to", self.up_to.as_slice(), natural)?.pop())
    }

    pub fn window(&self) -> Result<Window> {
        Ok(Window {
            up_to: self.up_to()?.ok_or(Error::Missing("--up-to"))?,
            slices: read_each("--slice", &self.slice, named_values)?,
        })
    }

    pub fn timeout(&self) -> Result<Duration> {
        let given = read_each("--timeout", self.timeout.as_slice(), seconds)?.pop();
        Ok(given.unwrap_or(Options::DEFAULT_TIMEOUT))
    }

    pub fn work(&self) -> Result<Option<u64>> {
        let steps = read_each("--work", self.work.as_slice(), natural)?.pop();
        Ok(steps.map(|steps| steps.try_into().unwrap_or(u64::MAX)))
    }

    pub fn methods(&self) -> Result<Vec<Method>> {
        let known = Method::ALL.map(|method| (method.name(), method));
        let chosen = self
            .methods
            .iter()
            .map(|name| choose("--method", name, &known));
        chosen.collect()
    }

    pub fn shown(&self) -> Result<Option<Shown>> {
        let known = [("outcomes", Shown::Outcomes), ("grundy", Shown::Grundy)];
        let chosen = self.show.as_ref().map(|name| choose("show", name, &known));
        chosen.transpose()
    }

    pub fn format(&self) -> Result<Format> {
        let known = [
            ("text", Format::Text),
            ("markdown", Format::Markdown),
            ("latex", Format::Latex),
            ("tree", Format::Tree),
        ];
        choose("--format", self.format.as_deref().unwrap_or("text"), &known)
    }
}

fn read_each<T>(
    flag: &'static str,
    texts: &[String],
    read: fn(&str) -> std::result::Result<T, ValueError>,
) -> Result<Vec<T>> {
    let read_one = |text: &String| read(text).map_err(|cause| Error::Value { flag, cause });
    texts.iter().map(read_one).collect()
}

fn choose<T: Copy>(flag: &'static str, name: &str, known: &[(&'static str, T)]) -> Result<T> {
    match known.iter().find(|(other, _)| *other == name) {
        Some((_, value)) => Ok(*value),
        None => Err(Error::Choice {
            flag,
            given: name.into(),
            known: known.iter().map(|(name, _)| *name).collect(),
        }),
    }
}
