//! `solve`, `table`, `discover` and `verify` on input that is deep, huge or plentiful.

mod common;

use common::{Folder, HEAP, Run};
use serde_json::json;

const TAKE: &str = "game g position (n) move (n - s) for s in {1, 2, 3}";
const HUGE: &str = "1000000000000000000000000000000";

/// Runs `mexcert` with so many megabytes of virtual memory. Each thread takes some, so their number is fixed.
#[cfg(target_os = "linux")]
fn capped(folder: &Folder, megabytes: u32, arguments: &str) -> Run {
    folder.shell(&format!(
        "ulimit -v {megabytes}000 && RAYON_NUM_THREADS=1 mexcert {arguments}"
    ))
}

fn first_lines(run: &Run, count: usize) -> Vec<&str> {
    run.out.lines().take(count).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn two_million_tokens_are_played_out_in_400_megabytes() {
    let run = capped(
        &Folder::with(&[("g.game", TAKE)]),
        400,
        "solve g.game --at 2000000 --timeout 600",
    );
    let expected = [
        "(2000000) is P, with Grundy value 0",
        "follower   outcome  grundy",
    ];
    assert_eq!(first_lines(&run, 2), expected, "{run:?}");
}

#[test]
fn deep_play_has_the_values_of_shallow_play() {
    // A table in order never goes deep, and a single far row does.
    for rules in [
        "position (n) move (n - s) for s in {2, 5, 7}",
        "position (n) move (n - 1) move (n div 2) where n > 0 move (n - 9) + (3)",
        "position (n) move (u) for 0 <= u < min(n, 3) move (n - s) for 1 <= s <= 2",
        "play misere position (n) move (n + 2) where n mod 5 = 2 move (n - s) for s in {1, 4}",
    ] {
        let folder = Folder::with(&[("g.game", &format!("game g {rules}"))]);
        for flag in ["", "--outcomes"] {
            let all = folder.run(&format!("table g.game --up-to 90001 {flag}"));
            let far = folder.run(&format!(
                "table g.game --up-to 0 --slice n=89990..90001 {flag}"
            ));
            assert_eq!((all.code, far.code), (0, 0), "{rules}: {}", far.err);
            assert!(
                all.out.ends_with(far.out.split_once('\n').unwrap().1),
                "{rules}"
            );
        }
    }
}

#[test]
fn a_long_cycle_is_shown() {
    let folder = Folder::with(&[(
        "g.game",
        "game g position (n) move (n - 1) move (50000) where n = 0",
    )]);
    let steps: Vec<String> = (0..12).map(|step| format!("({})", 50000 - step)).collect();
    let cycle = format!(
        "the cycle of moves {} -> 49989 more -> (50000)",
        steps.join(" -> ")
    );
    assert_eq!(
        folder.run("table g.game --up-to 0 --slice n=50002").error(),
        format!("g.game: (50002) has no Grundy value: it hangs on {cycle}")
    );
    assert_eq!(
        folder.run("solve g.game --at 50002").error(),
        format!("g.game: (50002) has no outcome: it hangs on {cycle}")
    );
}

#[test]
fn a_huge_position_is_solved_by_a_claim_that_can_be_pasted() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    let run = folder.run(&format!("solve g.game --set k=6 --at {HUGE}"));
    let claim = "claim formula_k6 for k = 6: grundy = n mod (k + 1)";
    let expected = [
        format!("({HUGE}) is N, with Grundy value 1"),
        format!("by a claim that was found and proved: {claim}"),
        "follower                          outcome  grundy".into(),
        "(999999999999999999999999999999)  P        0".into(),
    ];
    assert_eq!(first_lines(&run, 4), expected);
    folder.write("g.game", format!("{HEAP}{claim}"));
    assert_eq!(folder.run("prove g.game --claim formula_k6").code, 0);
}

#[test]
fn a_huge_heap_of_an_octal_game_is_solved_by_its_period() {
    let folder = Folder::with_game("kayles");
    // 10^15 and 76 leave the same remainder by 12.
    let found = &folder
        .run("solve g.game --at 1000000000000000 --json")
        .lines()[0];
    let small = &folder.run("solve g.game --at 76 --json").lines()[0];
    assert_eq!(
        (&found["grundy"], &found["followers"]),
        (&small["grundy"], &json!(null))
    );
    assert_eq!(
        found["by"],
        "claim period_2: grundy(n + 12) = grundy where n >= 71"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_formula_that_fits_only_small_positions_gives_no_answer() {
    let folder = Folder::with(&[("g.game", &format!("{TAKE} move (n - 4) where n = 100000"))]);
    let run = capped(
        &folder,
        120,
        &format!("solve g.game --at {HUGE} --timeout 600"),
    );
    let reason = "the search needs more memory than the system allows it, and no formula or period was proved for it";
    assert_eq!(
        (run.code, run.out),
        (3, format!("({HUGE}) is unknown\n  {reason}\n"))
    );
}

#[test]
fn a_position_with_no_formula_that_takes_too_long_is_unknown() {
    let run =
        Folder::with_game("subtract-a-square").run("solve g.game --at 9000000 --timeout 1 --json");
    let reason = "it was not played out in the time allowed (--timeout), and no formula or period was proved for it";
    let expected = json!({"params": {}, "position": [9000000], "outcome": null, "grundy": null, "followers": null, "reason": reason});
    assert_eq!((run.code, run.lines()), (3, vec![expected]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_or_a_plot_that_runs_out_of_memory_says_so() {
    let folder = Folder::with(&[(
        "g.game",
        "game g position (x, y) move (x - 1, y) move (x, y - 1)",
    )]);
    for command in ["table g.game", "plot g.game --out g.svg"] {
        let run = capped(
            &folder,
            120,
            &format!("{command} --up-to 1 --slice x={HUGE}"),
        );
        let message = "error: the search needs more memory than the system allows it";
        assert_eq!((run.code, run.err.lines().last()), (3, Some(message)));
    }
}

#[test]
fn a_table_that_is_too_large_names_the_flag_that_makes_it_so() {
    let run = Folder::with_game("wythoff")
        .run("table g.game --up-to 0 --slice x=0..9999 --slice y=0..9999");
    assert_eq!(
        run.error(),
        "a table goes through at most 5000000 tuples: give --slice fewer values"
    );
}

#[test]
fn the_timeout_of_discover_is_for_all_instances_together() {
    let run =
        Folder::with(&[("g.game", HEAP)]).run("discover g.game --set k=1..500 --timeout 0 --json");
    let lines = run.lines();
    let reason = lines.last().unwrap()["reason"].as_str().unwrap();
    assert!(reason.starts_with("the time ran out at k = "), "{reason}");
    assert!(
        lines
            .iter()
            .all(|line| line["params"]["k"].as_u64().unwrap() <= 2)
    );
    assert_eq!(run.code, 0);
}

#[test]
fn discover_ends_on_six_parameters_and_claims_no_class_from_one_value() {
    let params: String = (0..6)
        .map(|i| format!("param k{i} where k{i} >= 1\n"))
        .collect();
    let moves: String = (0..6).map(|i| format!("move (n - k{i})\n")).collect();
    let folder = Folder::with(&[("g.game", &format!("game g\n{params}position (n)\n{moves}"))]);
    let run = folder.run("discover g.game --timeout 0 --json");
    let lines = run.lines();
    assert!(
        lines.iter().all(|line| line["verdict"] == "none"),
        "{lines:?}"
    );
    let reason = lines.last().unwrap()["reason"].as_str().unwrap();
    assert!(reason.ends_with("the time ran out, so a larger --timeout may find more"));
    assert_eq!(run.code, 0);
}

#[test]
fn an_automaton_is_narrowed_to_the_one_value_that_was_found() {
    for (condition, flags) in [
        ("k * k = k and k >= 1", ""),
        ("k * k * k = k and k >= 1", ""),
        (&format!("k in {{1, {HUGE}}}"), ""),
        ("isqrt(k xor 1) = 0", "--set k=1"),
    ] {
        let rules = format!(
            "game g param k where {condition} position (n) move (n - s) for s in {{k, 2}} move (n div 3) where n > 0"
        );
        let folder = Folder::with(&[("g.game", &rules)]);
        let run = folder.run(&format!("discover g.game --json --timeout 4 {flags}"));
        assert_eq!(run.code, 0, "{condition}: {}", run.err);
        let lines = run.lines();
        let found = lines
            .iter()
            .find(|line| line["automaton"].is_object())
            .unwrap();
        assert_eq!(
            (&found["verdict"], &found["params"]),
            (&json!("proved"), &json!({"k": 1}))
        );
        let checked = folder.run(&format!(
            "verify {} --json",
            found["certificate"].as_str().unwrap()
        ));
        assert_eq!(
            (checked.code, &checked.lines()[0]["params"]),
            (0, &json!({"k": 1}))
        );
    }
}

#[test]
fn a_fibonacci_export_has_a_path_for_numerals_only() {
    let rules = "game g position (n) move (n - 1) move (floor_phi(n) - n) where n > 0";
    let folder = Folder::with(&[("g.game", rules)]);
    assert_eq!(folder.run("discover g.game").code, 0);
    let file = folder.read("g.grundy_automaton.txt");
    let states: Vec<&str> = file
        .strip_prefix("msd_fib\n\n")
        .unwrap()
        .split("\n\n")
        .collect();
    let value = |word: &str| {
        let mut state = states[0];
        for digit in word.chars() {
            let target = state
                .lines()
                .find_map(|line| line.strip_prefix(&format!("{digit} -> ")))?;
            state = states[target.parse::<usize>().unwrap()];
        }
        state.split_whitespace().nth(1)
    };
    // The words without two 1s in a row are the numerals of 0, 1, 2 and so on.
    let table = folder.run("table g.game --up-to 143").out;
    let mut values = table
        .lines()
        .skip(1)
        .map(|row| row.rsplit(',').next().unwrap());
    for word in (0..1024).map(|bits| format!("{bits:010b}")) {
        let expected = if word.contains("11") {
            None
        } else {
            values.next()
        };
        assert_eq!(value(&word), expected, "{word}");
    }
}

/// The repair that `prove` offers for a false claim about taking one token.
fn nearby(claim: &str) -> Option<String> {
    let folder = Folder::with(&[(
        "g.game",
        &format!("game g position (n) move (n - 1) claim c: {claim}"),
    )]);
    let run = folder.run("prove g.game");
    assert_eq!(run.code, 1, "{run:?}");
    let (_, rest) = run.out.split_once("nearby: claim c_repaired: ")?;
    Some(rest.split("  #").next().unwrap().into())
}

#[test]
fn a_formula_for_the_values_repairs_only_a_claim_that_is_wrong_about_them() {
    assert_eq!(nearby("(n - 7) div 2 >= -3"), None);
    assert_eq!(nearby("popcount(n) < 3 and grundy <= 1"), None);
    assert_eq!(
        nearby("P iff popcount(n) = 0").unwrap(),
        "P iff n mod 2 = 0"
    );
}

#[test]
fn a_repair_changes_only_what_is_written_of_abs() {
    assert_eq!(
        nearby("P iff n mod abs(3) = 0").unwrap(),
        "P iff n mod abs(2) = 0"
    );
    assert_eq!(
        nearby("P(n + abs(3)) iff P").unwrap(),
        "P(n + abs(4)) iff P"
    );
}

#[test]
fn sidecar_files_are_no_certificates() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    assert_eq!(folder.run("prove g.game --set k=2 --out c").code, 0);
    let sidecar = "._g.multiples.k=2.cert.json";
    folder.write(&format!("c/{sidecar}"), b"\0\x05\x16\x07");
    folder.write(&format!("c/__MACOSX/{sidecar}"), b"\0\x05\x16\x07");
    let run = folder.run("verify c");
    assert_eq!(
        (run.code, run.out.lines().last()),
        (0, Some("1 of 1 certificates valid"))
    );
    assert_eq!(
        folder.run("verify c/__MACOSX --json").error(),
        "no certificate (*.cert.json) in c/__MACOSX"
    );
    assert_eq!(folder.run(&format!("verify c/{sidecar}")).code, 1);
}

#[test]
#[cfg(target_os = "linux")]
fn verify_keeps_no_expanded_statement() {
    let mut source = vec![
        "game g".into(),
        format!("let f0(a) = a + {}", 1_i128 << 126),
    ];
    source.extend((0..15).map(|i| format!("let f{}(a) = f{i}(a) + f{i}(a)", i + 1)));
    source.push("position (n)".into());
    source.extend(vec!["move (f15(n))".into(); 5]);
    source.push("claim c: 0 = 0".into());
    let certificate = json!({
        "version": 1, "statement": {"source": source}, "verdict": "proved",
        "example": {"params": [], "position": []}, "cases": [{"params": [], "evidence": {"table": []}}]
    });
    let folder = Folder::with(&[("g.game", HEAP)]);
    // Written out, each statement takes 10 MB.
    for copy in 0..25 {
        folder.write(&format!("c/{copy}.cert.json"), certificate.to_string());
    }
    let run = capped(&folder, 250, "verify c --against g.game");
    let summary = "25 of 25 certificates valid; 0 of 1 claims of g.game proved";
    assert_eq!(run.out.lines().last(), Some(summary), "{}", run.err);
}

#[test]
fn each_instance_of_a_sweep_is_matched_with_its_own_certificate() {
    let game = "game g param j where 1 <= j <= 3 param k where 1 <= k <= 3 position (n) move (n - k) move (n - j) claim c: P(1)";
    let folder = Folder::with(&[("g.game", game)]);
    assert_eq!(
        folder
            .run("prove g.game --out c --set j=2 --set k=1,2")
            .code,
        1
    );
    assert_eq!(
        folder.run("prove g.game --out c --set j=3 --set k=2").code,
        0
    );
    let run = folder.run("verify c --against g.game --set j=2,3 --set k=1..3");
    let expected = [
        "UNPROVED  c [only j = 2, k = 1]: c/g.c.j=2.k=1.cert.json refutes it for j = 2, k = 1",
        "proved    c [only j = 2, k = 2], by c/g.c.j=2.k=2.cert.json",
        "UNPROVED  c [only j = 2, k = 3]: c/g.c.j=2.k=2.cert.json proves a narrower claim, only for j = 2, k = 2",
        "UNPROVED  c [only j = 3, k = 1]: c/g.c.j=3.k=2.cert.json proves a narrower claim, only for j = 3, k = 2",
        "proved    c [only j = 3, k = 2], by c/g.c.j=3.k=2.cert.json",
    ];
    assert_eq!(first_lines(&run, 8)[3..], expected);
}
