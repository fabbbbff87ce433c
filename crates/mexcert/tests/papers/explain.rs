//! `mexcert explain`.

use crate::common::project;
use crate::{Folder, assert_says};
use serde_json::json;

const TABLE: &str = "g.smallest_p.cert.json";

const NIM: &str = "game nim
param n
position (x[1..n])
move (x[i := u]) for 1 <= i <= n, 0 <= u < x[i]
";

/// The text for one claim of one of `tests/games`, which is proved with these flags.
fn explained(game: &str, flags: &str) -> String {
    let folder = Folder::with_game(game);
    folder.ok(&format!("explain {}", certificate(&folder, flags)))
}

/// The same for the one claim of this file.
fn explained_file(text: &str, flags: &str) -> String {
    let folder = Folder::with(&[("g.game", text)]);
    folder.ok(&format!("explain {}", certificate(&folder, flags)))
}

/// Settles one claim of `g.game`, and gives the name of its certificate.
#[track_caller]
fn certificate(folder: &Folder, flags: &str) -> String {
    let run = folder.run(&format!("prove g.game --json {flags}"));
    let line = run.lines().pop().unwrap_or_default();
    let name = line["certificate"].as_str();
    name.unwrap_or_else(|| panic!("{run:?}")).into()
}

fn with_table() -> Folder {
    let folder = Folder::with_game("chocolate-bar");
    folder.ok("prove g.game --claim smallest_p");
    folder
}

#[test]
fn a_table_comes_out_as_the_published_rows_in_every_format() {
    let folder = with_table();
    let followers = [
        "0, 0, 3", "1, 0, 3", "2, 1, 3", "3, 1, 3", "4, 0, 3", "4, 0, 0", "4, 1, 1", "4, 1, 2",
    ];
    let rows = |row: fn(&str, u8) -> String| -> String {
        followers
            .iter()
            .zip([0, 1, 2, 3, 3, 0, 1, 2])
            .map(|(follower, t)| row(follower, t))
            .collect()
    };
    let sum = mexcert_report::sha256(folder.read(TABLE).as_bytes());
    let exact =
        "move (x, min(y, f(x, w)), w) for 0 <= w < z\nclaim smallest_p for k = 5: P(4, 1, 3)";

    let text = rows(|follower, t| format!("({follower}) ({t}, 0, {t}) "));
    assert_says(
        &folder.ok(&format!("explain {TABLE}")),
        &[&text, "⌊(x + z)/k⌋", "(4, 1, 3) ∈ 𝒫", exact, &sum],
    );
    let markdown = rows(|follower, t| format!("| ({follower}) | ({t}, 0, {t}) | "));
    assert_says(
        &folder.ok(&format!("explain {TABLE} --format markdown")),
        &[&markdown, exact, &sum],
    );
    let latex = folder.ok(&format!("explain {TABLE} --format latex"));
    let columns =
        rows(|follower, t| format!(r"\mexcertcolumn{{\(({follower})\)}}{{\(({t}, 0, {t})\)}} "));
    assert_says(
        &latex,
        &[
            &columns,
            r"\lfloor (x+z)/k\rfloor",
            r"\in \mathcal{P}",
            &sum,
        ],
    );
}

#[test]
fn an_invalid_certificate_is_not_explained() {
    let folder = with_table();
    folder.write(
        TABLE,
        folder.read(TABLE).replace("P(4, 1, 3)", "N(4, 1, 3)"),
    );
    let run = folder.run(&format!("explain {TABLE}"));
    assert_eq!((run.code, run.out.as_str()), (1, ""));
    assert_says(&run.err, &["rejected", "the body is false"]);
    assert_eq!(folder.run("explain absent.cert.json").code, 2);
}

#[test]
fn a_statement_may_break_its_lines_anywhere() {
    let folder = Folder::with(&[]);
    let source = r#"["game g param k position", "(n) move (n - 1) claim c for k = 1 and (exists 0 <= i < 2: i = k)", ":P(0)"]"#;
    let rest = r#""verdict": "proved", "example": {"params": [1], "position": []},
        "cases": [{"params": [1], "evidence": {"table": [{"p": {"at": [0], "followers": []}}]}}]"#;
    folder.write(
        "c.json",
        format!(r#"{{"version": 1, "statement": {{"source": {source}}}, {rest}}}"#),
    );
    let claim = "Whenever k = 1 and (∃ 0 ≤ i < 2: i = k), the following condition holds: 0 ∈ 𝒫";
    assert_says(&folder.ok("explain c.json"), &[claim, "1. (n − 1)"]);
}

#[test]
fn a_refutation_gives_its_counterexample_and_narrowing() {
    let text = explained("chocolate-bar-guesses", "--claim conjecture_2 --set k=5");
    let condition = "(x, y, z) ∈ 𝒫 ⇔ (x + 1) ⊕ y ⊕ (z + 1) = 0";
    assert_says(
        &text,
        &[
            "conjecture_2: refuted, only for k = 5",
            condition,
            "Refutation.",
            "is false at (4, 2, 6)",
        ],
    );
}

#[test]
fn a_long_table_is_summarised() {
    let text = explained("wythoff", "--claim golden --up-to 14 --method table");
    assert_says(
        &text,
        &["only for coordinates up to 14", "this is a summary"],
    );
    assert!(text.lines().count() < 150, "{text}");
}

#[test]
fn a_large_table_gives_its_first_p_positions() {
    let text = explained("chocolate-bar-even", "--claim mirror --set k=4 --up-to 60");
    assert_says(
        &text,
        &[
            "k = 4, coordinates up to 60",
            "positions: (0, 0, 0), (1, 0, 1),",
            "large-table",
        ],
    );
}

#[test]
fn grundy_values_of_heaps_make_a_grid() {
    let text = explained("lasker-nim", "--up-to 8 --method table");
    assert_says(
        &text,
        &["9 Grundy values", "+ 0 1 2 3 4 5 6 7 8 0 0 1 2 4 3 5 6 8 7"],
    );
}

#[test]
fn a_family_of_moves_keeps_its_parameter() {
    let text = explained("chocolate-bar", "--claim published_family");
    assert_says(
        &text,
        &["Move 3 with w = k − 2 leads from (k − 1, 2, k + 1) to (k − 1, 1, k − 2)"],
    );
}

#[test]
fn an_induction_shows_each_of_its_lemmas() {
    let folder = Folder::with_game("nim");
    folder.ok("prove g.game --claim bouton --method induction");
    let certificate: serde_json::Value =
        serde_json::from_str(&folder.read("g.bouton.cert.json")).unwrap();
    let lemmas = certificate["cases"][0]["evidence"]["invariant"]["by"]["induction"]["lemmas"]
        .as_array()
        .unwrap();
    assert!(!lemmas.is_empty());
    let text = folder.ok("explain g.bouton.cert.json");
    for (number, lemma) in (1..).zip(lemmas) {
        assert_says(
            &text,
            &[
                &format!("{number}. {}, for all", lemma["name"].as_str().unwrap()),
                "By induction on",
            ],
        );
    }
}

#[test]
fn an_induction_names_the_winning_moves_and_defines_its_signs() {
    let path =
        project("certificates/chocolate-bar-every-odd-k/chocolate-bar-solved.repaired.cert.json");
    let folder = Folder::with(&[]);
    folder.write("c.cert.json", std::fs::read(path).unwrap());
    assert_says(
        &folder.ok("explain c.cert.json"),
        &[
            "a ⊕ b is the nim-sum",
            "A negative number is in two's complement",
            "It uses even and not_zero.",
            "Take t1 as the lemma tight gives it at z − 1.",
            "Move 1 with u = (t1 ⊕ (z − 1)) + 1, or with",
            "Move 2 with v = (x − 1) ⊕ (z − 1).",
        ],
    );
}

#[test]
fn a_winning_move_is_not_named_if_the_rules_have_quantifiers_of_their_own() {
    let game = |condition: &str| {
        format!("game g position (n) move (u) for 0 <= u < n {condition} claim c: P iff n = 0")
    };
    let named = "one of these moves is legal";
    assert_says(
        &explained_file(&game(""), "--method induction"),
        &[named, "Move 1 with u = 0"],
    );
    let quantified = game("where all 0 <= i < u: i < n");
    assert!(!explained_file(&quantified, "--method induction").contains(named));
}

#[test]
fn a_proof_by_automata_shows_moves_that_win() {
    let folder = Folder::with_game("nim");
    let name = certificate(&folder, "--claim bouton --method automata");
    let text = folder.ok(&format!("explain {name} --format markdown"));
    let rows: Vec<&str> = text
        .lines()
        .filter(|line| line.starts_with("| ("))
        .collect();
    assert_eq!(rows.len(), 6, "{text}");
    for row in rows {
        let numbers = row.split(|c: char| !c.is_ascii_digit());
        let numbers: Vec<u32> = numbers.filter_map(|word| word.parse().ok()).collect();
        let (from, to) = numbers.split_at(3);
        assert_eq!(to[0] ^ to[1] ^ to[2], 0, "{row}");
        let changed: Vec<usize> = (0..3).filter(|heap| to[*heap] != from[*heap]).collect();
        assert!(
            matches!(changed[..], [heap] if to[heap] < from[heap]),
            "{row}"
        );
    }
}

#[test]
fn the_table_of_an_automaton_gives_the_outcomes_when_it_is_read_as_described() {
    let folder = Folder::with_game("mark");
    folder.ok("discover g.game");
    let text = folder.ok("explain g.p_automaton.cert.json --format markdown");
    assert_says(
        &text,
        &["Write its arguments in base 3", "| state | 0 | 1 | 2 |"],
    );
    let rows = text.lines().filter(|line| line.starts_with("| ")).skip(2);
    let rows: Vec<Vec<&str>> = rows
        .map(|row| row.split('|').skip(1).map(str::trim).collect())
        .collect();
    for line in folder
        .ok("table g.game --up-to 80 --outcomes")
        .lines()
        .skip(1)
    {
        let (heap, outcome) = line.split_once(',').unwrap();
        let heap: usize = heap.parse().unwrap();
        let mut state = 1;
        for place in [27, 9, 3, 1] {
            state = rows[state - 1][1 + heap / place % 3].parse().unwrap();
        }
        assert_eq!(rows[state - 1][0].ends_with('*'), outcome == "P", "{heap}");
    }
}

#[test]
fn an_invariant_in_misere_play_says_what_that_changes() {
    let text = explained("misere-nim", "--claim bouton --method automata");
    assert_says(
        &text,
        &[
            "Whoever cannot move wins",
            "Every marked position has a move.",
            "finite automata",
            "base 2",
        ],
    );
}

#[test]
fn a_period_comes_with_its_preperiod_and_values() {
    let text = explained("kayles", "--claim period --method period");
    assert_says(
        &text,
        &[
            "octal game 0.77",
            "period 12 and preperiod 71",
            "0 0 1 2 3 1 4 3 2 1 4 2 6",
            "72 4 1 2 8 1 4 7 2 1 8 2 With",
        ],
    );
}

#[test]
fn a_keyword_may_name_the_game_or_the_claim() {
    for name in ["sum", "for", "by", "move", "claim", "game", "where"] {
        let folder = Folder::with(&[(
            "g.game",
            &format!("game {name} position (n) move (n - 1) claim {name}: P(0)"),
        )]);
        folder.ok("prove g.game");
        let text = folder.ok(&format!("explain g.{name}.cert.json"));
        assert_says(
            &text,
            &[
                "are: 1. (n − 1) A result",
                "Claim. The following condition holds: 0 ∈ 𝒫",
            ],
        );
    }
}

#[test]
fn a_game_on_lists_is_set_with_subscripts_in_every_format() {
    let game = format!("{NIM}claim bouton: P iff xor(x) = 0");
    let folder = Folder::with(&[("g.game", &game)]);
    let name = certificate(&folder, "--set n=3 --up-to 1 --method table");
    let explained = |format: &str| folder.ok(&format!("explain {name} --format {format}"));
    let condition = "(x₁, …, xₙ) ∈ 𝒫 ⇔ x₁ ⊕ ⋯ ⊕ xₙ = 0";
    assert_says(
        &explained("text"),
        &[
            "A position is a tuple (x₁, …, xₙ) of natural numbers.",
            "1. x[i ↦ u] for 1 ≤ i ≤ n, 0 ≤ u < xᵢ",
            "L[i ↦ u] is the list L with u in place of entry i.",
            condition,
            "is the nim-sum of all the entries of a list L",
            "(0, 1, 1) ∈ 𝒫: each of its 2 followers has a reply.",
        ],
    );
    assert_says(&explained("markdown"), &[r"1. x\[i ↦ u\] for", condition]);
    assert_says(
        &explained("latex"),
        &[r"\(x[i \mapsto u]\)", r"x_{1}\oplus \cdots \oplus x_{n}"],
    );
}

#[test]
fn each_case_has_its_own_lengths() {
    let claim = "claim empty for n <= 2: P where sum(x) = 0";
    assert_says(
        &explained_file(&format!("{NIM}{claim}"), "--method table"),
        &[
            "at every position (x₁, …, xₙ) with x₁ + ⋯ + xₙ = 0",
            "Case n = 0.",
            "() ∈ 𝒫: it has no follower. With these values, the claim's condition is true at every position",
            "(0, 0) ∈ 𝒫: it has no follower.",
        ],
    );
}

#[test]
fn a_counterexample_may_have_no_coordinate() {
    assert_says(
        &explained_file(&format!("{NIM}claim wrong: N"), ""),
        &[
            "holds at every position (x₁, …, xₙ)",
            "Let n = 0.",
            "is false at (), a position that the claim covers",
        ],
    );
}

#[test]
fn a_move_has_its_number_in_the_file_and_all_its_choices() {
    let source = [
        "game g position (x[1..3])",
        "move (x[i := u]) for 1 <= i <= 3, 0 <= u < x[i]",
        "move (x[i := 0, j := 0]) for 1 <= i < 3, i < j <= 3 where x[i] > 0",
        "move (y) for 0 <= y <= x where y != x",
        "move (x[1 := h - 1]) for h in x where h <= x[1]",
        "claim c: P",
    ];
    for (number, choices, to, named) in [
        (3, "(1)", "(1, 2, 1)", "Move 1 with (i, u) = (3, 1)"),
        (5, "()", "(0, 2, 0)", "Move 2 with (i, j) = (1, 3)"),
        (
            7,
            "(1, 0, 2)",
            "(1, 0, 2)",
            "Move 3 with (y₁, y₂, y₃) = (1, 0, 2)",
        ),
        (8, "()", "(0, 2, 3)", "Move 4"),
    ] {
        let played = json!({"from": "(1, 2, 3)", "to": to, "move": number, "choices": choices, "by": "evaluation"});
        let certificate = json!({
            "version": 2,
            "statement": {"source": source},
            "verdict": "refuted",
            "example": {"params": [], "position": [0, 0, 0]},
            "cases": [{"params": [], "evidence": {"move": played}}],
        });
        let text = Folder::with(&[("c.json", &certificate.to_string())]).ok("explain c.json");
        assert_says(&text, &[&format!("{named} leads from (1, 2, 3) to {to}.")]);
    }
}

#[test]
fn recursion_is_displayed_and_each_sign_is_defined_once() {
    let game = "game g
        let rec a(m) = mex {a(i), b(i) for 0 <= i < m}
        let rec b(m) = a(m) + m
        position (n)
        move (n - 1)
        claim c: (least m: a(m) > fib(4)) = 3 and mex {0} = 1 and a(2) = floor(2 * sqrt(3))";
    let text = explained_file(game, "");
    assert_says(
        &text,
        &[
            "Define by recursion: a(m) := mex{a(i), b(i) : 0 ≤ i < m} b(m) := a(m) + m A position",
            "min{m ≥ 0 : a(m) > F₄} = 3",
            "with F₀ = 0 and F₁ = 1",
        ],
    );
    assert_eq!(text.matches("mex of a set").count(), 1, "{text}");
}

#[test]
fn a_function_of_the_file_is_not_taken_for_a_built_in_one() {
    let game = "game g let fib(i) = i position (n) move (n - 1) claim c: fib(4) = sum([1, 3])";
    let text = explained_file(game, "");
    assert_says(&text, &["fib(4) = ∑(1, 3)"]);
    assert!(!text.contains("Fibonacci"), "{text}");
}
