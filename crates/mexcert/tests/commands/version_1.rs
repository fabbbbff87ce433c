//! A program written against the library of version 1. It must go on compiling and passing as it stands.

use mexcert::{Options, Outcome, Verdict, Verified};
use mexcheck::Limits;
use std::fmt::{Debug, Display};
use std::time::Duration;

const GAME: &[u8] = b"game heap
param k where k >= 1
position (n)
move (n - s) for 1 <= s <= k
claim multiples: P iff n mod (k + 1) = 0
claim even: P iff n mod 2 = 0";

fn is_shared<T: Debug + Send + Sync + 'static>() {}
fn is_copied<T: Copy + Debug + Send + Sync>() {}
fn is_an_error<T: std::error::Error + Clone + Send + Sync + 'static>(error: &T) -> &dyn Display {
    error
}

fn settled(claim: &str) -> (Box<Verified>, Vec<u8>) {
    let mut options = Options::default();
    options.set = vec![(String::from("k"), 3_i128)];
    options.up_to = Some(30_i128);
    options.timeout = Duration::from_secs(600);
    match mexcert::prove(GAME, claim, &options.clone()).unwrap() {
        Outcome::Settled {
            verified,
            certificate,
            ..
        } => (verified, certificate),
        Outcome::Unknown { reason, .. } => panic!("{}", String::as_str(&reason)),
    }
}

#[test]
fn claims_are_listed_settled_and_checked() {
    let names: Vec<String> = mexcert::claims(GAME).unwrap();
    assert_eq!(names, ["multiples", "even"]);
    assert_eq!(settled("even").0.verdict(), Verdict::Refuted);

    let (_, certificate) = settled("multiples");
    let verified: Verified = mexcheck::check(&certificate, Limits::default()).unwrap();
    let word = match verified.verdict() {
        mexcheck::Verdict::Proved => "proved",
        mexcheck::Verdict::Refuted => "refuted",
    };
    assert_eq!((verified.claim(), word), ("multiples", "proved"));
    let source: &[String] = verified.source();
    assert_eq!(source[0], "game heap");
    let narrowing: Option<String> = verified.narrowing();
    assert_eq!(narrowing.unwrap(), "k = 3, coordinates up to 30");
    let rules: Vec<&str> = verified.rules();
    assert_eq!(rules, ["table"]);
    assert!(verified.to_string().starts_with("  game heap\n"));

    is_shared::<Verified>();
    is_shared::<Outcome>();
    is_shared::<Options>();
    is_copied::<Verdict>();
    is_copied::<Limits>();
}

#[test]
fn errors_name_their_rule_or_their_place() {
    let mut limits = Limits::default();
    assert_eq!(
        [limits.work, limits.memory, Limits::BYTES],
        [10_000_000_000_u64, 1 << 30, 64 << 20]
    );
    limits.work = 1;
    let error: mexcheck::Error = mexcheck::check(&settled("even").1, limits).unwrap_err();
    let (rule, message): (&'static str, &str) = (error.rule(), error.message());
    assert_eq!(rule, "work-limit");
    assert_eq!(
        is_an_error(&error).to_string(),
        format!("{rule}: {message}")
    );

    let error: mexcert::Error = mexcert::prove(GAME, "odd", &Options::default()).unwrap_err();
    assert_eq!(is_an_error(&error).to_string(), "there is no claim `odd`");
    let error = mexcert::claims(b"game g\nposition (n)\nposition (n)").unwrap_err();
    assert_eq!(
        error.to_string(),
        "3:1: `position` says again what is already declared"
    );
}
