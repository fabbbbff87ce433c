//! Seeded random games on any number of heaps, with true claims and near misses, against brute force on short lists.

use mexcert_problem::Host;
use mexcert_schedule::{Options, Outcome, Settled, settle};
use mexcert_tests::{question, seeded};
use mexcheck::{Limits, Verdict, check};
use proptest::prelude::*;
use serde_json::Value;
use std::collections::HashMap;
use std::time::Duration;

/// Brute force goes through the lists with up to so many heaps, of up to this size.
const HEAPS: usize = 3;
const SIZE: usize = 7;
const ROUNDS: u32 = 5;

/// A move takes from 1 to `most` tokens from one heap, or any number if there is no `most`.
#[derive(Clone, Copy, Debug)]
struct Rules {
    most: Option<usize>,
    reach: Reach,
}

/// The heaps that may be played in.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reach {
    All,
    OddPlaces,
    FirstTwo,
}

/// The nim-sum of the heaps in reach, each modulo a number, is the Grundy value or tells P from N.
#[derive(Clone, Copy, Debug)]
struct Claim {
    modulus: Option<usize>,
    reach: Reach,
    is_about_values: bool,
}

impl Reach {
    fn has(self, index: usize) -> bool {
        match self {
            Reach::All => true,
            Reach::OddPlaces => index % 2 == 1,
            Reach::FirstTwo => index <= 2,
        }
    }

    fn text(self) -> &'static str {
        match self {
            Reach::All => "i >= 1",
            Reach::OddPlaces => "i mod 2 = 1",
            Reach::FirstTwo => "i <= 2",
        }
    }
}

fn text(rules: Rules, claim: Claim) -> String {
    let most = rules.most.map_or("x[i]".into(), |most| most.to_string());
    let heap = claim
        .modulus
        .map_or("x[i]".into(), |modulus| format!("x[i] mod {modulus}"));
    let sum = format!(
        "(xor 1 <= i <= n: if {} then {heap} else 0)",
        claim.reach.text()
    );
    let body = if claim.is_about_values {
        format!("grundy = {sum}")
    } else {
        format!("P iff {sum} = 0")
    };
    let reach = rules.reach.text();
    format!(
        "game g\nparam n\nposition (x[1..n])\n\
         move (x[i := x[i] - t]) for 1 <= i <= n, 1 <= t <= {most} where {reach}\nclaim c: {body}"
    )
}

fn grundy(rules: Rules, heaps: &[usize], known: &mut HashMap<Vec<usize>, usize>) -> usize {
    if let Some(value) = known.get(heaps) {
        return *value;
    }
    let mut reached = Vec::new();
    for place in (0..heaps.len()).filter(|place| rules.reach.has(place + 1)) {
        for taken in 1..=heaps[place].min(rules.most.unwrap_or(SIZE)) {
            let mut follower = heaps.to_vec();
            follower[place] -= taken;
            reached.push(grundy(rules, &follower, known));
        }
    }
    let value = (0..).find(|value| !reached.contains(value)).unwrap();
    known.insert(heaps.to_vec(), value);
    value
}

fn holds_on_short_lists(rules: Rules, claim: Claim) -> bool {
    let mut known = HashMap::new();
    for length in 0..=HEAPS {
        for number in 0..(SIZE + 1).pow(length as u32) {
            let digit = |place| number / (SIZE + 1).pow(place as u32) % (SIZE + 1);
            let heaps: Vec<usize> = (0..length).map(digit).collect();
            let mut sum = 0;
            for (_, heap) in (1..)
                .zip(&heaps)
                .filter(|(index, _)| claim.reach.has(*index))
            {
                sum ^= claim.modulus.map_or(*heap, |modulus| heap % modulus);
            }
            let value = grundy(rules, &heaps, &mut known);
            if (value == 0) != (sum == 0) || (claim.is_about_values && value != sum) {
                return false;
            }
        }
    }
    true
}

fn settled(rules: Rules, claim: Claim) -> Box<Settled> {
    let source = text(rules, claim);
    let options = Options {
        rounds: ROUNDS,
        ..Options::new(&Host::plain(), Duration::MAX)
    };
    match settle(&question(&source, "c", &[], None), &options).unwrap() {
        Outcome::Settled(settled) => settled,
        Outcome::Unknown(unknown) => panic!("{source}\n{unknown}"),
    }
}

/// Whether the checker takes the proof for one of another statement.
fn also_proves(proof: &Settled, rules: Rules, claim: Claim) -> bool {
    let mut certificate: Value = serde_json::from_slice(&proof.bytes).unwrap();
    certificate["statement"]["source"] = text(rules, claim).lines().collect();
    check(certificate.to_string().as_bytes(), Limits::default()).is_ok()
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let reach = prop::sample::select(vec![Reach::All, Reach::OddPlaces, Reach::FirstTwo]);
    (prop::option::weighted(0.7, 1..=5_usize), reach)
        .prop_map(|(most, reach)| Rules { most, reach })
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_true_claim_is_proved_and_a_near_miss_is_refuted(rules in any_rules(), other in any_rules(), is_about_values: bool) {
        let modulus = rules.most.map(|most| most + 1);
        let claim = Claim { modulus, reach: rules.reach, is_about_values };
        prop_assert!(holds_on_short_lists(rules, claim));
        let proof = settled(rules, claim);
        prop_assert_eq!(proof.verified.verdict(), Verdict::Proved);
        prop_assert!(also_proves(&proof, rules, claim));

        let near_misses = [
            (Rules { most: other.most, ..rules }, claim),
            (Rules { reach: other.reach, ..rules }, claim),
            (rules, Claim { modulus: other.most.map(|most| most + 1), ..claim }),
            (rules, Claim { reach: other.reach, ..claim }),
        ];
        for (rules, claim) in near_misses {
            if !holds_on_short_lists(rules, claim) {
                prop_assert!(!also_proves(&proof, rules, claim), "{}", text(rules, claim));
                prop_assert_eq!(settled(rules, claim).verified.verdict(), Verdict::Refuted);
            }
        }
    }
}
