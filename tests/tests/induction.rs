//! Proofs for all positions and all parameter values: what is found with and without hints, and what a failure says.

use mexcert_notation::GameFile;
use mexcert_problem::{Fuel, Host, Neighbours, Stop};
use mexcert_schedule::{Method, Options, Outcome, settle};
use mexcert_tests::{game, path, problem, question};
use mexcheck::Verdict;
use mexcheck::certificate::Certificate;
use mexcheck::evidence::Evidence;
use mexcheck::json::Number;
use mexcheck::proof::Proof;
use mexcheck::proof::induction::{InductionProof, Step};

const TAKE: &str = "game take param k where k >= 1 position (n) move (n - s) for 1 <= s <= k\n";

/// What the search makes of a claim with these methods, and these values for some parameters.
fn outcome(
    text: &str,
    claim: &str,
    set: &[(&str, i128)],
    methods: &[Method],
    rounds: u32,
) -> Outcome {
    let file = GameFile::parse(text).unwrap();
    let options = Options {
        methods,
        rounds,
        neighbours: &Neighbours::of(&file),
        ..Options::new(&Host::plain(), Options::DEFAULT_TIMEOUT)
    };
    settle(&question(text, claim, set, None), &options).unwrap()
}

/// The checked certificate that the search finds with tables and induction alone.
fn proved_at(text: &str, claim: &str, set: &[(&str, i128)]) -> Certificate {
    match outcome(text, claim, set, &[Method::Table, Method::Induction], 6) {
        Outcome::Settled(settled) => {
            assert_eq!(settled.verified.verdict(), Verdict::Proved, "{claim}");
            assert!(settled.verified.rules().contains(&"induction"), "{claim}");
            settled.verified.certificate().clone()
        }
        Outcome::Unknown(reason) => panic!("{claim}: {reason}"),
    }
}

fn proved(text: &str, claim: &str) -> Certificate {
    proved_at(text, claim, &[])
}

fn proof(certificate: &Certificate) -> &InductionProof {
    let Evidence::Invariant(invariant) = &certificate.cases[0].evidence else {
        panic!("expected an invariant")
    };
    let Proof::Induction(proof) = &invariant.by else {
        panic!("expected induction")
    };
    proof
}

fn lemma_names(certificate: &Certificate) -> Vec<&str> {
    let lemmas = proof(certificate).lemmas.iter();
    lemmas.map(|lemma| lemma.name.as_str()).collect()
}

/// Why the claim `c`, about every k from 1 on, is not proved.
fn stop(text: &str) -> Stop {
    let samples: Vec<_> = (1..=16).map(|k| vec![k]).collect();
    mexcert_induction::prove_for_all(
        &problem(text, "c", &[], None),
        &Neighbours::of(&GameFile::parse(text).unwrap()),
        &samples,
        &mut Fuel::unlimited(),
    )
    .unwrap_err()
}

/// What the search says of induction over the parameters, when it leaves the claim `c` unknown.
fn reason(text: &str) -> String {
    let Outcome::Unknown(unknown) = outcome(text, "c", &[], &[Method::Induction], 4) else {
        panic!("expected a reason")
    };
    let reason = unknown.to_string();
    let mut lines = reason.lines();
    let about_all = lines.find_map(|line| line.strip_prefix("induction over the parameters: "));
    about_all.unwrap_or(&reason).into()
}

#[test]
fn classical_results_need_no_hints() {
    for (name, claim) in [
        ("chocolate-bar", "diagonal"),
        ("take-up-to-k", "values"),
        ("nim", "bouton"),
        ("nim", "values"),
    ] {
        proved(&game(name), claim);
    }
    let halving = proved(&game("halving-bar"), "one_padded");
    assert_eq!(
        lemma_names(&halving),
        ["odd_part_at_most", "odd_part_gap", "odd_part_scales"]
    );
}

#[test]
fn subtraction_games_are_settled_for_all_parameter_values() {
    let interval = "game g param a where a >= 1 param b where b >= a position (n) move (n - s) for a <= s <= b";
    proved(
        &format!("{interval} claim c: grundy = (n mod (a + b)) div a"),
        "c",
    );
    let one_or_k = "game g param k where k >= 2 position (n) move (n - s) for s in {1, k}";
    let even = "claim c for k mod 2 = 0: P iff (n mod (k + 1)) mod 2 = 0 and n mod (k + 1) < k";
    proved(&format!("{one_or_k} {even}"), "c");
    proved(
        &format!(
            "{TAKE} play misere claim formula: P iff n mod (k + 1) = 1 claim c: P iff P(n + k + 1)"
        ),
        "c",
    );
}

/// The test of each `min` holds the earlier ones, and so does a branch. Taken as a tree, the premise would never be matched.
#[test]
fn a_premise_with_nested_minima_is_matched() {
    let operands: Vec<String> = (0..40).map(|i| format!("j + {i} * k")).collect();
    let premise = format!("all 0 <= j <= n: fib(j) <= min({})", operands.join(", "));
    proved(
        &format!("{TAKE} claim c: ({premise}) implies fib(n) <= n"),
        "c",
    );
}

#[test]
fn a_term_that_is_too_deep_is_refused() {
    let remainder = (0..30).fold("n".to_string(), |term, _| format!("({term} mod (k + 1))"));
    let text = format!("{TAKE} claim c: grundy = {remainder}");
    assert!(
        reason(&text).ends_with("is open: its numbers or its terms are too large for the search")
    );
}

#[test]
fn the_users_lemmas_go_into_the_certificate() {
    let text = std::fs::read_to_string(path(
        "certificates/chocolate-bar-every-odd-k/chocolate-bar-solved.game",
    ))
    .unwrap();
    let certificate = proved(&text, "repaired");
    assert!(lemma_names(&certificate).ends_with(&["even", "not_zero", "below", "tight"]));
}

#[test]
fn lemmas_are_discovered_where_a_quotient_meets_a_nim_sum() {
    let reordered = "game bar param m position (h, a, b) where (4 * m + 3) * h <= a + b
        move (min(h, (a + w) div (4 * m + 3)), a, w) for 0 <= w < b
        move (h - t, a, b) for 1 <= t <= h
        move (min(h, (u + b) div (4 * m + 3)), u, b) for 0 <= u < a
        claim c: P iff h = a xor b";
    let with_a_heap = "game bar param k where k >= 1 position (x, y, z) where y <= z div (2 * k)
        move (u, y, z) for 0 <= u < x
        move (x, v, z) for 0 <= v < y
        move (x, min(y, w div (2 * k)), w) for 0 <= w < z
        claim c: P iff x xor y xor z = 0";
    let solved = game("chocolate-bar-solved");
    let by_m = solved
        .replace("div k", "div (4 * k + 1)")
        .replace(" for k mod 4 = 1", "");
    let shifted = solved
        .replace("(x + z) div", "(x + z + 1) div")
        .replace("x xor y xor z", "(x + 1) xor y xor (z + 1)");
    for (text, claim) in [
        (&solved[..], "repaired"),
        (&by_m, "repaired"),
        (&shifted, "nim_sum"),
        (reordered, "c"),
        (with_a_heap, "c"),
    ] {
        let certificate = proved(text, claim);
        let last = proof(&certificate).lemmas.last().unwrap();
        assert!(last.name.starts_with("about_s"), "{text}");
        assert_eq!(last.exists, ["v"], "{text}");
    }
}

#[test]
fn the_search_gives_the_same_proof_twice() {
    let bytes = || serde_json::to_vec(&proved(&game("step-bar"), "even")).unwrap();
    assert_eq!(bytes(), bytes());
}

#[test]
fn a_move_is_stated_borrowed_or_guessed() {
    let text = game("chocolate-bar");
    let alone = text.replace("by move (k - 1, 2, k + 1) -> (k - 1, 1, k - 2)", "");
    for (text, claim, cases) in [
        (&text, "published_family", 1),
        (&text, "false_for_every_k", 2),
        (&alone, "false_for_every_k", 2),
    ] {
        let certificate = proved(text, claim);
        assert_eq!(certificate.cases.len(), cases);
        assert!(cases == 1 || certificate.cases[0].params == Some(vec![Number(1)]));
        let Evidence::Move(argument) = &certificate.cases[cases - 1].evidence else {
            panic!("expected a move")
        };
        assert_eq!(
            [&argument.from, &argument.to],
            ["(k - 1, 2, k + 1)", "(k - 1, 1, k - 2)"]
        );
    }
}

#[test]
fn a_counterexample_is_guessed_as_a_term_in_k() {
    let certificate = proved(&format!("{TAKE} claim c: fails N where n >= 1"), "c");
    assert_eq!(
        certificate.cases[0].counterexample.as_deref(),
        Some("(k + 1)")
    );
}

#[test]
fn a_move_that_fails_far_out_names_the_first_k() {
    let text = format!(
        "{TAKE} claim c for k >= 2: fails P iff n = 0 or (n = 2 and k mod 777 != 0) by move (2) -> (0)"
    );
    let why = "this is false: the body needs the start of the move to be P";
    assert_eq!(
        reason(&text),
        format!("at k = 777, the move (2) -> (0) does not work: {why}")
    );
}

#[test]
fn a_failing_hint_is_named_with_values_that_falsify_it() {
    let with = |hint: &str| {
        reason(&format!(
            "{TAKE} claim c: grundy = n mod (k + 1) proof c {hint}"
        ))
    };
    assert_eq!(
        with("lemma small(n): n mod (k + 1) < k"),
        "lemma `small` is false at k = 1, n = 1"
    );
    assert_eq!(
        with("lemma half(n): exists v: n = 2 * v"),
        "lemma `half` is false at n = 1"
    );
    let open = with("lemma power(n): pow(2, n) > n");
    let start = "lemma `power` is open, although it holds at all";
    assert!(open.starts_with(start), "{open}");
}

#[test]
fn a_claim_that_fails_beyond_the_small_positions_names_its_obligation() {
    let text = format!(
        "{TAKE} move (0) where n = 1001 * (k + 1) and k = 1 claim c: P iff n mod (k + 1) = 0"
    );
    let obligation =
        "the obligation `stable 2` (from P the move leads to N, in the region and lower)";
    assert_eq!(
        reason(&text),
        format!(
            "the formula tried gives no proof, which does not refute the claim: it does not meet {obligation} at k = 1, n = 2002"
        )
    );
}

#[test]
fn the_advice_in_a_hint_is_followed() {
    let hints = "lemma ones(n): 0 <= popcount(n) <= n by induction on n
        lemma power(n): pow(2, n) > n by induction on n
        lemma by_threes(n): exists a, b: n + 8 = 3 * a + 5 * b by induction on n using by_threes(n - 3) try a + 1, b
        lemma cube(n): n * n * n >= n * n using product(n, n), product(n * n, n - 1)
        lemma far(n): exists v: v > 1000 * n try 1000 * n + 1";
    let certificate = proved(
        &format!("{TAKE} claim c: grundy = n mod (k + 1) proof c {hints}"),
        "c",
    );
    assert_eq!(
        lemma_names(&certificate),
        [
            "popcount_small",
            "ones",
            "power",
            "by_threes",
            "cube",
            "far"
        ]
    );
}

#[test]
fn an_error_in_a_hint_points_into_the_file() {
    for (hint, place, message) in [
        ("lemma a(n): n <= m", "m", "unknown name `m`"),
        ("lemma a(n) n >= 0", "n", "expected `:`, found `n`"),
        (
            "lemma a(k): k >= 0",
            "k",
            "`k` already has a meaning here; use another name, or drop this one",
        ),
        (
            "lemma a(n): n >= 0 by induction on j",
            "j",
            "`j` is no variable of this lemma",
        ),
        (
            "lemma a(n): n >= 0 by induction",
            "induction",
            "expected `on` after this",
        ),
        ("lemma a(n): n >= 0 using b", "b", "`b` is no earlier lemma"),
        (
            "lemma a(n): n >= 0 using product(n)",
            "product",
            "`product` takes 2 in parentheses, not 1",
        ),
        (
            "lemma xor_sign(n): n >= 0",
            "xor_sign",
            "there is already a lemma or axiom `xor_sign`",
        ),
        (
            "let n = 1 lemma a(j): j >= 0",
            "n",
            "`n` already has a meaning here; use another name, or drop this one",
        ),
    ] {
        let text = format!("{TAKE} claim c: grundy = n mod (k + 1)\nproof c\n{hint}");
        let diagnostic = match GameFile::parse(&text) {
            Err(diagnostic) => diagnostic,
            Ok(file) => match stop(&text) {
                Stop::Game(error) => file.locate(Some("c"), &error, error.span()),
                _ => panic!("expected an error in {hint}"),
            },
        };
        let found = diagnostic.place.clone().unwrap();
        assert!(found.start >= text.len() - hint.len(), "{hint}");
        assert_eq!(
            (&text[found], diagnostic.message().as_str()),
            (place, message)
        );
    }
}

#[test]
fn a_lemma_is_written_with_its_lets_and_its_unsaid_premises() {
    let step_bar = "game bar param k where k >= 1 position (y, z) where y <= z div (2 * k)
        move (v, z) for 0 <= v < y
        move (min(y, w div (2 * k)), w) for 0 <= w < z
        claim c: grundy = y xor z";
    let certificate = proved(step_bar, "c");
    assert_eq!(
        proof(&certificate).lets,
        ["s(y, g) = (y xor g) - 2 * k * y"]
    );
    assert_eq!(
        proof(&certificate).lemmas.last().unwrap().statement,
        "k >= 1 and g >= 0 implies v >= 0 and s(v, g) >= 0 and s(v, g) < 2 * k"
    );

    let hint = "let r(n) = n mod (k + 1) lemma low(n) for n < k or n = k: r(n) = n";
    let certificate = proved(
        &format!("{TAKE} claim c: grundy = n mod (k + 1) proof c {hint}"),
        "c",
    );
    assert_eq!(
        proof(&certificate).lemmas[0].statement,
        "k >= 1 and n >= 0 and (n < k or n = k) implies r(n) = n"
    );
}

#[test]
fn the_library_gives_way_to_the_names_of_the_file() {
    let text = "game nim param a position (x, y)
        move (u, y) for 0 <= u < x move (x, u) for 0 <= u < y
        claim c for a >= 2: grundy = x xor y
        proof c let b(n) = n + 1 lemma next(n): b(n) > n";
    let certificate = proved(text, "c");
    let lemmas = &proof(&certificate).lemmas;
    let lowers = lemmas
        .iter()
        .find(|lemma| lemma.name == "xor_lowers")
        .unwrap();
    assert_eq!(lowers.all, ["a_1", "b_1", "c"]);
}

#[test]
fn a_game_on_lists_is_proved_for_all_values_of_its_other_parameter() {
    let text = game("bounded-nim-n");
    // The claim `period` gives no formula, and borrows one at the same length.
    for (claim, n) in [("values", 0), ("values", 2), ("outcome", 2), ("period", 2)] {
        let certificate = proved_at(&text, claim, &[("n", n)]);
        assert_eq!(certificate.cases[0].params, None, "{claim}");
    }
}

#[test]
fn lemmas_are_discovered_about_the_entries_of_a_list() {
    let text = "game bar param k where k >= 1 position (s[1..2]) where s[1] <= s[2] div (2 * k)
        move (s[1 := v]) for 0 <= v < s[1]
        move ([min(s[1], w div (2 * k)), w]) for 0 <= w < s[2]
        claim c: grundy = xor(s)";
    let certificate = proved(text, "c");
    let falls = proof(&certificate).lemmas.iter().rev().nth(1).unwrap();
    assert_eq!(falls.name, "about_s_1");
    assert_eq!(falls.all, ["v", "s_1_1", "g"]);
}

#[test]
fn a_choice_from_a_range_of_lists_gets_a_plain_name() {
    let text = "game g param n param k where k >= 1 position (x[1..n])
        move (y) for 0 <= y <= x where 1 <= sum(x) - sum(y) <= k
        claim c: P iff sum(x) mod (k + 1) = 0";
    let certificate = proved_at(text, "c", &[("n", 1)]);
    let steps = proof(&certificate)
        .obligations
        .iter()
        .flat_map(|each| &each.steps);
    let mut obtained = steps.filter_map(|step| match step {
        Step::Obtain { names, .. } => Some(names),
        _ => None,
    });
    assert!(obtained.any(|names| *names == ["y_1"]));
}

#[test]
fn a_move_on_lists_may_leave_out_the_first_values() {
    let text = "game g param n param k where k >= 1 position (x[1..n])
        move (x[i := x[i] - t]) for 1 <= i <= n, 1 <= t <= k
        claim c: fails P iff sum(x) in {5 * k, 5 * k + 2}";
    let certificate = proved_at(text, "c", &[("n", 2)]);
    let [first, general] = &certificate.cases[..] else {
        panic!("expected two cases")
    };
    assert_eq!(first.params, Some(vec![Number(2), Number(1)]));
    let Evidence::Move(argument) = &general.evidence else {
        panic!("expected a move")
    };
    assert_eq!(
        [&argument.from, &argument.to],
        ["(0, 5 * k + 2)", "(0, 5 * k)"]
    );
}

#[test]
fn a_form_that_induction_does_not_handle_is_named() {
    let recursion = "let rec f(j) = if j <= k then j else f(j - k - 1)";
    for (claim, form) in [
        ("claim c: grundy = f(n)", "the recursive function `f`"),
        (
            "claim c: fails P by move (f(1)) -> (0)",
            "the recursive function `f`",
        ),
        (
            "claim c for f(k) = k: P iff n mod (k + 1) = 0",
            "the recursive function `f`",
        ),
        (
            "claim c: grundy = (least j >= 0: (n - j) mod (k + 1) = 0)",
            "`least` over a range",
        ),
        (
            "claim c: grundy = mex{(n - s) mod (k + 1) for 1 <= s <= min(k, n)}",
            "`mex` over a range",
        ),
        (
            "claim c: P iff exists j: n = j * (k + 1)",
            "a quantifier with no bound in the formula for the values",
        ),
    ] {
        assert_eq!(
            stop(&format!("{TAKE} {recursion} {claim}")).to_string(),
            format!("this method does not handle {form}")
        );
    }
}
