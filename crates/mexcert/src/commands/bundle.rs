//! `bundle`: the folder that goes with a paper.

mod appendix_file;
mod folder;

use super::attempt::Attempt;
use super::error::Result;
use super::files::Files;
use super::game::Game;
use super::lean;
use super::selection::title;
use appendix_file::AppendixFile;
use folder::Folder;
use mexcert_lean::Theorem;
use mexcert_problem::Question;
use mexcert_report::{AppendixPlace, Bundle, Certified, File, is_hidden};
use mexcert_schedule::{Method, Options, Outcome};
use mexcheck::Verified;
use mexcheck::evidence::Evidence;
use mexcheck::proof::Proof;
use std::path::Path;

/// The methods whose evidence a reader of the appendix can follow step by step.
const READABLE_METHODS: [Method; 2] = [Method::Table, Method::Induction];
/// The rounds of search that go into finding such evidence for a claim that is already settled: some seconds.
const ROUNDS: u32 = 6;
/// Lemmas in the file are a sign that a proof by induction is there to be found.
const ROUNDS_WITH_LEMMAS: u32 = 8;

/// A bundle as it grows, and the places that it will be written to.
pub struct Builder<'a> {
    game: &'a Game,
    folder: Folder<'a>,
    appendix: Option<AppendixFile<'a>>,
    bundle: Bundle,
    /// The names that the certificates of the unsettled claims would have.
    missing: Vec<String>,
}

fn is_by_automata(verified: &Verified) -> bool {
    let mut cases = verified.certificate().cases.iter();
    cases.any(|case| match &case.evidence {
        Evidence::Move(argument) => matches!(argument.by, Proof::Automata(_)),
        Evidence::Invariant(invariant) => matches!(invariant.by, Proof::Automata(_)),
        _ => false,
    })
}

/// Settles an instance. In place of automata, evidence that a reader can follow is worth a second search.
pub fn settle(attempt: &mut Attempt) -> Result<Outcome> {
    let options = attempt.options.clone();
    let first = attempt.settle(&options)?;
    match &first {
        Outcome::Settled(settled) if is_by_automata(&settled.verified) => {}
        _ => return Ok(first),
    }
    // Rounds end it well before the clock does, so that every machine writes the same bundle.
    let rounds = match attempt.question().hints.proof {
        Some(_) => ROUNDS_WITH_LEMMAS,
        None => ROUNDS,
    };
    let second = attempt.settle(&Options {
        methods: &READABLE_METHODS,
        rounds,
        ..options
    })?;
    Ok(match second {
        Outcome::Settled(_) => second,
        Outcome::Unknown(_) => first,
    })
}

impl<'a> Builder<'a> {
    /// Refuses what can be refused before any time is spent on the search. With no path of its own, the appendix goes
    /// into the folder.
    pub fn new(
        game: &'a Game,
        files: &'a dyn Files,
        folder: &'a Path,
        appendix: Option<&'a Path>,
    ) -> Result<Builder<'a>> {
        let copy = File {
            name: game_name(&game.path),
            bytes: game.bytes.clone(),
        };
        let mut captions = Vec::new();
        for claim in game.file.claims() {
            if let Some(caption) = game.file.caption(claim) {
                captions.push((claim.into(), caption));
            }
        }
        Ok(Builder {
            game,
            folder: Folder::open(files, folder, &game.path, &copy)?,
            appendix: appendix
                .map(|path| AppendixFile::open(files, path, folder))
                .transpose()?,
            bundle: Bundle {
                game: copy,
                certificates: Vec::new(),
                captions,
                unsettled: Vec::new(),
                in_lean: Vec::new(),
            },
            missing: Vec::new(),
        })
    }

    /// The instances of one claim have to come one after another.
    pub fn add(&mut self, question: &Question, outcome: Outcome) {
        let name = portable(&self.game.certificate_name(question));
        match outcome {
            Outcome::Unknown(_) => {
                self.bundle.unsettled.push(title(question));
                self.missing.push(name);
            }
            Outcome::Settled(settled) => self.bundle.certificates.push(Certified {
                file: File {
                    name,
                    bytes: settled.bytes,
                },
                verified: settled.verified,
            }),
        }
    }

    /// Gives each certificate to the package, and has the README say which of them are there.
    pub fn add_theorems(&mut self, package: &mut lean::Builder) -> Vec<Result<Theorem>> {
        let mut results = Vec::new();
        for Certified { file, verified } in &self.bundle.certificates {
            let added = package.add(Path::new(&file.name), verified);
            if added.is_ok() {
                self.bundle.in_lean.push(file.name.clone());
            }
            results.push(added);
        }
        results
    }

    pub fn is_empty(&self) -> bool {
        self.bundle.certificates.is_empty()
    }

    /// Writes a bundle that is not empty. `on_removed` is told of each file of an earlier bundle that goes.
    pub fn write(self, on_removed: &mut dyn FnMut(&Path)) -> Result<()> {
        let Some(appendix) = self.appendix else {
            let contents = self.bundle.files(AppendixPlace::InFolder);
            return self.folder.replace(&contents, &self.missing, on_removed);
        };
        let latex = self.bundle.appendix_latex();
        let contents = self.bundle.files(AppendixPlace::Apart);
        self.folder.replace(&contents, &self.missing, on_removed)?;
        appendix.replace(&latex)
    }
}

/// With this ending, it is not the name of any other file of the bundle.
fn game_name(path: &Path) -> String {
    portable(Path::new(path.file_stem().unwrap_or_default())) + ".game"
}

/// A name that fits on one line of a UTF-8 file, and is not taken for one of the `._*` files that macOS adds.
fn portable(name: &Path) -> String {
    let name = name.to_string_lossy().replace(is_hidden, "_");
    match name.strip_prefix("._") {
        Some(rest) => format!("__{rest}"),
        None => name,
    }
}
