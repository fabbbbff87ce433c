//! What is proved is what the user typed: congruences, comments, stray text, and names that hide newer words.

mod common;

use common::Folder;

const TAKE: &str = "game g\nparam k where k >= 1\nposition (n)\nmove (n - s) for 1 <= s <= k\n";

fn with_rules(text: &str) -> Folder {
    Folder::with(&[("g.game", &format!("{TAKE}{text}\n"))])
}

#[test]
fn a_numeral_before_mod_is_a_congruence() {
    let folder = with_rules("claim c for k = 1 mod 4: P iff n mod 2 = 0");
    let run = folder.run("prove g.game --json");
    assert_eq!(run.code, 1, "{}", run.err);
    assert_eq!(run.lines()[0]["verdict"], "refuted");
    assert!(
        run.err
            .starts_with("note: this is read as a congruence: `k mod 4 = 1`\n --> g.game:5:13"),
        "{}",
        run.err
    );
}

#[test]
fn a_remainder_with_two_readings_is_set_off_with_a_warning() {
    let folder = with_rules("claim c for k = 1: P implies n = n mod 2 where n < 2");
    let run = folder.run("prove g.game");
    assert_eq!(run.code, 0, "{}", run.err);
    let warning = "warning: this is read as a remainder; write `n = (n mod 2)` to say so, or `(n - n) mod 2 = 0` for the congruence";
    assert_eq!(run.err.lines().next(), Some(warning));
    assert!(
        folder
            .read("g.c.cert.json")
            .contains("P implies n = (n mod 2) where")
    );
}

#[test]
fn a_comment_that_divides_gets_a_warning_in_every_command() {
    let folder = Folder::with_input("misread/slash-comment-divides");
    let warning = "warning: `//` divides what comes before it by what follows; comments start with `#`\n --> g.game:6:1";
    for command in [
        "prove g.game",
        "solve g.game --at 3",
        "table g.game --up-to 3",
        "verify . --against g.game",
    ] {
        let run = folder.run(command);
        assert_eq!(run.code, 0, "{command}: {}", run.err);
        assert!(run.err.starts_with(warning), "{command}: {}", run.err);
    }
}

#[test]
fn text_after_a_lemma_is_an_error_in_every_command() {
    let folder = Folder::with_input("misread/against-ignores-misspelt-claim");
    for command in [
        "prove g.game",
        "solve g.game --set k=2 --at 0,3",
        "verify . --against g.game",
    ] {
        let run = folder.run(command);
        assert_eq!(
            run.error(),
            "unexpected `claims`; the declaration is spelt `claim`"
        );
        assert!(run.err.contains("g.game:17:1"), "{command}: {}", run.err);
    }
}

#[test]
fn a_declared_name_hides_a_newer_word() {
    for name in ["as-coordinates", "as-lets", "as-parameters"] {
        let run = Folder::with_input(&format!("old-names/{name}")).run("prove g.game --up-to 4");
        assert_eq!(run.code, 0, "{name}: {}", run.err);
    }
}

#[test]
fn notation_from_papers_is_proved() {
    for name in ["not-in-a-set", "octal-code-without-zero"] {
        let run = Folder::with_input(&format!("typed/{name}")).run("prove g.game");
        assert_eq!(run.code, 0, "{name}: {}", run.err);
    }
}

#[test]
fn a_greek_parameter_is_set_by_its_spelt_out_name() {
    let game = r"game g param κ where κ ≥ 1 position n move n − s for s ∈ {1, …, κ}
        claim c: $n \in \mathcal{P} \iff n \equiv 0 \pmod{\kappa + 1}$.";
    let run = Folder::with(&[("g.game", game)]).run("prove g.game --set kappa=3 --json");
    assert_eq!(run.lines()[0]["verdict"], "proved");
}
