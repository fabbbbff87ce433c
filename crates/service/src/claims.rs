//! The commands that search for proofs. They take the instances one after another.

use crate::call::Call;
use crate::error::{Error, Result};
use crate::outbox::folder;
use mexcert::commands::attempt::Attempt;
use mexcert::commands::error::Result as CommandResult;
use mexcert::commands::game::Game;
use mexcert::commands::prove::{Answer, Prover, Report, where_false};
use mexcert::commands::selection::{Instance, Selection, title};
use mexcert::commands::{bundle, discover};
use mexcert::json;
use mexcert::json::discover::Entry;
use mexcert_problem::{Neighbours, Question};
use mexcert_schedule::{Activity, Options, Outcome};
use serde::Serialize;

/// The line of `prove --json`, and what the text output says besides.
#[derive(Serialize)]
struct Proved<'a> {
    #[serde(flatten)]
    line: json::prove::Line<'a>,
    narrowing: Option<String>,
    covers: Option<String>,
    where_false: Option<String>,
    record: Option<&'a str>,
    nearby: Option<Nearby<'a>>,
}

#[derive(Serialize)]
struct Nearby<'a> {
    text: &'a str,
    standing: String,
}

/// The line of `discover --json`, and the lines to paste into the game file.
#[derive(Serialize)]
struct Found<'a> {
    #[serde(flatten)]
    line: &'a json::discover::Line,
    description: &'a [String],
    lines: String,
}

pub fn prove(call: &Call) -> Result<()> {
    let game = call.game()?;
    let prover = Prover {
        files: &call.files(),
        folder: folder(),
        methods: &call.request.methods()?,
        automaton: None,
        gives_advice: true,
    };
    let search = Search::new(call, &game)?;
    for instance in &search.instances {
        match search.attempt(instance, |attempt| prover.prove(attempt)) {
            Ok(report) => call.answer(Proved::new(&instance.question, &report)),
            Err(error) => call.error(error.into()),
        }
    }
    Ok(())
}

/// Its answer is the list of the claims that stay unknown.
pub fn bundle(call: &Call) -> Result<()> {
    let game = call.game()?;
    let files = call.files();
    let mut builder = bundle::Builder::new(&game, &files, folder(), None)?;
    let mut unknown = Vec::new();
    let search = Search::new(call, &game)?;
    for instance in &search.instances {
        let outcome = search.attempt(instance, bundle::settle)?;
        if let Outcome::Unknown(_) = outcome {
            unknown.push(title(&instance.question));
        }
        builder.add(&instance.question, outcome);
    }
    if builder.is_empty() {
        return Err(Error::EmptyBundle);
    }
    builder.write(&mut |_| {})?;
    call.answer(unknown);
    Ok(())
}

pub fn discover(call: &Call) -> Result<()> {
    let game = call.game_with_warnings()?;
    let instances = discover::instances(&game, &call.request.set()?)?;
    let options = Options {
        progress: &|activity: &Activity| call.progress(activity.to_string()),
        ..call.options()?
    };
    let answer = |entry: Entry| {
        call.answer(Found {
            line: &entry.line,
            description: &entry.description,
            lines: entry.text(),
        });
    };
    for (index, set) in instances.iter().enumerate() {
        if index > 0 && options.deadline.has_passed() {
            answer(Entry::out_of_time(set, instances.len() - index - 1));
            break;
        }
        discover::discover(&game, set, &options, &mut |finding| match discover::save(
            &game,
            &finding,
            &call.files(),
            folder(),
        ) {
            Ok(saved) => answer(Entry::of(&finding, &saved, set)),
            Err(error) => call.error(error.into()),
        })?;
    }
    Ok(())
}

/// The instances that a request selects, and what their searches share.
struct Search<'a> {
    call: &'a Call<'a>,
    game: &'a Game,
    instances: Vec<Instance>,
    neighbours: Neighbours<'a>,
    options: Options<'static>,
}

impl<'a> Search<'a> {
    fn new(call: &'a Call, game: &'a Game) -> Result<Search<'a>> {
        let selection = Selection {
            claims: call.request.claims.clone(),
            set: call.request.set()?,
            up_to: call.request.up_to()?,
        };
        let options = call.options()?;
        let instances =
            selection.instances(game, call.host, options.timeout, &mut |claim, skipped| {
                call.note(skipped.line(claim));
            })?;
        Ok(Search {
            call,
            game,
            instances,
            neighbours: Neighbours::of(&game.file),
            options,
        })
    }

    fn attempt<R>(
        &self,
        instance: &Instance,
        work: impl FnOnce(&mut Attempt) -> CommandResult<R>,
    ) -> CommandResult<R> {
        let call = self.call;
        let title = title(&instance.question);
        call.progress(title.clone());
        let options = Options {
            neighbours: &self.neighbours,
            progress: &|activity: &Activity| call.progress(format!("{title}: {activity}")),
            ..self.options.clone()
        };
        work(&mut Attempt::start(self.game, instance, options))
    }
}

impl<'a> Proved<'a> {
    fn new(question: &'a Question, report: &'a Report) -> Proved<'a> {
        let summary = match &report.answer {
            Answer::Settled(summary) => Some(summary),
            Answer::Unknown(_) => None,
        };
        let advice = summary.and_then(|summary| summary.advice.as_ref());
        let counterexample = summary.and_then(|summary| summary.counterexample.as_ref());
        let nearby = advice.and_then(|advice| advice.nearby.as_ref());
        Proved {
            line: json::prove::line(question, report),
            narrowing: question.text.narrowing().words(),
            covers: advice.map(|advice| advice.overview.to_string()),
            where_false: counterexample.and_then(where_false),
            record: advice.and_then(|advice| advice.record.as_deref()),
            nearby: nearby.map(|claim| Nearby {
                text: &claim.text,
                standing: claim.standing.to_string(),
            }),
        }
    }
}
