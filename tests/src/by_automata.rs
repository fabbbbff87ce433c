//! Runs the schedule with automata alone, for a fixed number of rounds.

use crate::question;
use mexcert_problem::Host;
use mexcert_schedule::{Method, Options, Outcome, Settled, settle};

pub fn outcome(text: &str, claim: &str) -> Outcome {
    let options = Options {
        methods: &[Method::Automata],
        rounds: 8,
        ..Options::new(&Host::plain(), Options::DEFAULT_TIMEOUT)
    };
    settle(&question(text, claim, &[], None), &options).unwrap()
}

pub fn settled(text: &str, claim: &str) -> Settled {
    match outcome(text, claim) {
        Outcome::Settled(settled) => *settled,
        Outcome::Unknown(reason) => panic!("{text}\n{claim}: {reason}"),
    }
}
