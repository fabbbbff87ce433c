//! Text that could be misread is read rightly, or gets a warning or an error that names the cause.

use mexcert_notation::{GameFile, Severity};

const RULES: &str = "game g\nparam k\nposition (x, y)\n";

fn parse(text: &str) -> GameFile {
    GameFile::parse(&format!("{RULES}{text}")).unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

/// The message, and the text that it points at.
fn error(text: &str) -> (String, String) {
    let text = format!("{RULES}{text}");
    let diagnostic = GameFile::parse(&text).err().expect(&text);
    (diagnostic.message(), text[diagnostic.place.unwrap()].into())
}

#[test]
fn each_mod_has_its_reading() {
    let (note, warning) = (Some(Severity::Note), Some(Severity::Warning));
    let cases = [
        ("x = 1 mod 4", "x mod 4 = 1", note),
        ("x + y != 0 mod k", "(x + y) mod k != 0", note),
        ("x = -1 mod k", "(x + 1) mod k = 0", note),
        ("x = 1 mod k", "(x - 1) mod k = 0", note),
        ("x = 7 mod 4", "(x - 7) mod 4 = 0", note),
        (
            "x xor y = 1 mod 2k",
            "((x xor y) - 1) mod (2 * k) = 0",
            note,
        ),
        ("x = y (mod 2)", "(x - y) mod 2 = 0", None),
        ("x ≡ y + 1 mod 3", "(x - (y + 1)) mod 3 = 0", None),
        ("x ≢ 0(mod k + 1)", "x mod (k + 1) != 0", None),
        (r"x \not\equiv -y \pmod 3", "(x + y) mod 3 != 0", None),
        (
            "x ≡ y ≡ 1 (mod 2)",
            "(x - y) mod 2 = 0 and y mod 2 = 1",
            None,
        ),
        ("grundy ≡ x (mod 2)", "(grundy - x) mod 2 = 0", None),
        ("grundy(7, 0) = 7 mod 4", "grundy(7, 0) = 7 mod 4", None),
        ("grundy = x mod 4", "grundy = x mod 4", None),
        ("x mod 4 = 7 mod 4", "x mod 4 = 7 mod 4", None),
        ("1 = x mod 4", "1 = x mod 4", None),
        ("x < 7 mod 4", "x < 7 mod 4", None),
        ("x = (y mod 2)", "x = (y mod 2)", None),
        ("x == y % 2", "x = (y mod 2)", None),
        ("x = y mod 2", "x = (y mod 2)", warning),
        ("0 < x = 2 * y mod 3", "0 < x = (2 * y mod 3)", warning),
    ];
    for (typed, clean, severity) in cases {
        let file = parse(&format!("claim c for k > 0: {typed}"));
        assert_eq!(
            file.statement(Some("c")).text(),
            format!("{RULES}claim c for k > 0: {clean}")
        );
        let severities: Vec<_> = file
            .warnings()
            .iter()
            .map(|warning| warning.severity)
            .collect();
        assert_eq!(severities, Vec::from_iter(severity), "{typed}");
    }
}

#[test]
fn a_warning_names_its_claim() {
    let file = parse(
        "move (0, 0) where x = 1 mod 2 claim c: P claim d: x = y mod 2 proof c lemma l(a): a = a mod 2",
    );
    let claims: Vec<_> = file
        .warnings()
        .iter()
        .map(|warning| warning.claim.as_deref())
        .collect();
    assert_eq!(claims, [None, Some("d"), Some("c")]);
}

#[test]
fn no_comment_of_another_language_passes_in_silence() {
    #[rustfmt::skip]
    let styles = [
        ("//", ""), ("/*", "*/"), ("%", ""), ("%%", ""), ("--", ""), (";", ""), (";;", ""), ("(*", "*)"), ("{-", "-}"),
        ("<!--", "-->"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("REM", ""), ("!", ""),
    ];
    let remarks = [
        "2019",
        "1",
        "k",
        "see Smith (2019)",
        "move (0, 0)",
        "Théorème “2”",
        "x > 0",
    ];
    for (open, close) in styles {
        for remark in remarks {
            for before in [
                "claim c: P where x <= 100\n",
                "claim c: P where x <= 100 ",
                "claim c: P\n",
                "claim c: P ",
            ] {
                let text = format!("{RULES}{before}{open} {remark} {close}\nclaim d: N");
                let messages = match GameFile::parse(&text) {
                    Ok(file) => file
                        .warnings()
                        .iter()
                        .map(|warning| warning.message.clone())
                        .collect(),
                    Err(error) => vec![error.message()],
                };
                assert!(
                    messages.iter().any(|message| message.contains("`#`")),
                    "{text}\n{messages:?}"
                );
            }
        }
    }
}

#[test]
fn every_line_end_ends_a_comment() {
    for line_end in ['\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'] {
        let file = parse(&format!("# one{line_end}claim c: P"));
        assert_eq!(Vec::from_iter(file.claims()), ["c"]);
        assert_eq!(file.caption("c").as_deref(), Some("one"));
        let code = u32::from(line_end);
        let message = format!(
            "U+{code:04X} ends this comment, and what follows is read, although an editor may show one line"
        );
        assert_eq!(file.warnings()[0].message, message);
    }
}

#[test]
fn a_comment_that_reorders_its_line_gets_a_warning() {
    let file = parse("claim c: P # \u{202e}x = y ffi");
    let message = "the control character U+202E can make an editor show this line otherwise than it is read; remove it";
    assert_eq!(file.warnings()[0].message, message);
}

#[test]
fn a_hint_swallows_nothing() {
    let cases = [
        (
            "by\nmove (0, 0)",
            "expected `induction on`, `automata` or `table` after this",
            "by",
        ),
        (
            "by\nclaim d: N",
            "expected `induction on`, `automata` or `table` after this",
            "by",
        ),
        (
            "\nmoves (0, 0)",
            "unexpected `moves`; the declaration is spelt `move`",
            "moves",
        ),
        (
            "\nmvoe (0, 0)",
            "expected `by`, `using`, `cases` or `try`, found `mvoe`",
            "mvoe",
        ),
        (
            "using\nmoves (0, 0)",
            "`moves` is no earlier lemma",
            "moves",
        ),
        ("try\nmoves (0, 0)", "unknown name `moves`", "moves"),
        ("and\nmoves (0, 0)", "unknown name `moves`", "moves"),
    ];
    for (sequel, message, place) in cases {
        let text = format!("claim c: P proof c lemma l(a): a + 0 = a {sequel}");
        assert_eq!(error(&text), (message.into(), place.into()));
    }
}

#[test]
fn a_bar_is_not_taken_for_divides() {
    let message = "`|` is the bitwise or; for \"4 divides x\" write `x mod 4 = 0`";
    for claim in [
        "claim c: P iff 4 | x",
        "claim c: P where 4 | x",
        "claim c: not (4 | x)",
    ] {
        assert_eq!(error(claim), (message.into(), "4 | x".into()));
    }
}

#[test]
fn two_conditions_that_form_one_chain_get_a_warning() {
    let bitwise = "`&` joins the two numbers beside it, so this is one chain of comparisons; for two conditions write `and` or `or`";
    let slashes = "`//` divides what comes before it by what follows; comments start with `#`";
    let cases = [
        ("x = 0 & y = 0", vec![bitwise]),
        ("x = y // x > 0", vec![slashes]),
        ("0 <= x // k < (x & y) <= |y| < 9", vec![]),
    ];
    for (body, expected) in cases {
        let file = parse(&format!("claim c: P iff {body}"));
        let messages: Vec<_> = file
            .warnings()
            .iter()
            .map(|warning| &warning.message)
            .collect();
        assert_eq!(messages, expected, "{body}");
    }
}

#[test]
fn deep_or_growing_text_is_refused() {
    for prefix in ["not ", "- ", "P implies ", "| ", "if P then ", "all i in "] {
        let (message, _) = error(&format!("claim c: {}P", prefix.repeat(5000)));
        let expected = match prefix {
            "all i in " => "put this `all ...` in parentheses, to show where it ends",
            _ => "more than 64 levels of nesting",
        };
        assert_eq!(message, expected);
    }
    let squares = format!("claim c: {}x{} = 0", "(".repeat(60), ")²".repeat(60));
    assert_eq!(error(&squares).0, "written out, this is too large");
}
