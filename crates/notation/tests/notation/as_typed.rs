//! What people type gives the statement that the clean file gives, or an error at its own place.

use mexcert_notation::{GameFile, ProofItem, decode};

const RULES: &str = "game g\nparam k\nposition (x, y)\n";

fn statement(text: &str) -> String {
    GameFile::parse(text)
        .unwrap_or_else(|error| panic!("{text}: {error:?}"))
        .statement(Some("c"))
        .text()
        .into()
}

/// The message, and the text that it points at.
fn error(text: &str) -> (String, &str) {
    let diagnostic = GameFile::parse(text).err().expect(text);
    (diagnostic.message(), &text[diagnostic.place.unwrap()])
}

#[test]
fn typed_bodies_become_clean_ones() {
    let cases = [
        (
            "𝒫 ⟺ x ⊕ y = 0 ∧ ¬(x ≠ y) ∨ x ∈ {1,2}",
            "P iff x xor y = 0 and not (x != y) or x in {1, 2}",
        ),
        ("P → x − 1 ≥ 2 × y · 3", "P implies x - 1 >= 2 * y * 3"),
        (
            "N <=> x%2==0 && x//2 <= y || GCD(x,y)>-1",
            "N iff x mod 2 = 0 and x div 2 <= y or gcd(x, y) > -1",
        ),
        ("x = 4k+1", "x = 4 * k + 1"),
        ("x div 2k = 2(y + 1)", "x div (2 * k) = 2 * (y + 1)"),
        (
            "x div -2k = 3min(x, y) mod 5",
            "x div -(2 * k) = (3 * min(x, y) mod 5)",
        ),
        ("2x xor 3y = 0", "(2 * x) xor (3 * y) = 0"),
        (
            "⌊(x + y) / k⌋ = floor(2(x + y) / 2k)",
            "(x + y) div k = 2 * (x + y) div (2 * k)",
        ),
        ("2⌊x / 2⌋ = ⌊x / 2⌋ * 2", "2 * (x div 2) = (x div 2) * 2"),
        ("-⌊x / 2⌋ = y - ⌊-x / 2⌋", "-(x div 2) = y - -x div 2"),
        (
            "⌊x / 3⌋ xor y = ⌊⌊x / 2⌋ / 3⌋",
            "(x div 3) xor y = (x div 2) div 3",
        ),
        (
            "⌈x / 2⌉ = 3 * CEIL((x + 1) / k)",
            "-(-x div 2) = 3 * -(-(x + 1) div k)",
        ),
    ];
    for (typed, clean) in cases {
        assert_eq!(
            statement(&format!("{RULES}claim c for k > 0: {typed}")),
            format!("{RULES}claim c for k > 0: {clean}")
        );
    }
}

#[test]
fn one_coordinate_needs_no_parentheses() {
    let typed = "GAME Sum PLAY Misère position n move n - 1 move (n - 1) div 2 where n > 1 claim c: fails P by move 5 → 4";
    let clean = "game Sum\nplay misere\nposition (n)\nmove (n - 1)\nmove ((n - 1) div 2) where n > 1\nclaim c: fails P by move (5) -> (4)";
    assert_eq!(statement(typed), clean);
    assert_eq!(
        statement("game g position n move (1) + (n - 2) claim c: P"),
        "game g\nposition (n)\nmove (1) + (n - 2)\nclaim c: P"
    );
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let clean = "game g\nposition (n)\nclaim c: P iff n >= 0";
    let typed = "# é\rgame g\r\n\tposition\u{a0}(n) # ⊕\rclaim c: P iff n ≥ 0\r\n\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{typed}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    for bytes in [
        typed.as_bytes(),
        &utf16,
        &[b"\xef\xbb\xbf# \xe9\xff\n", typed.as_bytes()].concat(),
    ] {
        assert_eq!(statement(&decode(bytes)), clean);
    }
}

#[test]
fn a_statement_has_only_what_its_claim_needs() {
    let text = "game g param j param k where k > j param idle let f(a) = a + k let g = 2 let h = g position (n)
        measure n + g, 0
        # Two lines
        #  of caption.
        claim c: P(f(1))
        proof c let s(a) = a + h lemma one(a): s(a) > a
        let later = idle
        claim d: P(later)";
    let clean =
        "game g\nparam j\nparam k where k > j\nlet f(a) = a + k\nposition (n)\nclaim c: P(f(1))";
    assert_eq!(statement(text), clean);
    let file = GameFile::parse(text).unwrap();
    let hints = file.hints(Some("c"));
    let proof = hints.proof.unwrap();
    let items: Vec<&str> = proof
        .iter()
        .map(|item| match item {
            ProofItem::Let { definition, .. } => definition.text(),
            ProofItem::Lemma(lemma) => lemma.conclusion.text(),
        })
        .collect();
    assert_eq!(items, ["g = 2", "h = g", "s(a) = a + h", "s(a) > a"]);
    assert_eq!(
        (file.caption("c").as_deref(), file.caption("d")),
        (Some("Two lines of caption."), None)
    );
}

#[test]
fn errors_point_into_the_users_text() {
    let rounding = "rounding takes one quotient, as in `floor((x + z) / k)`, or a term with a root, as in `floor(n * sqrt(2))`";
    let cases = [
        ("claim c: P ⟺ x ≤ ⌊1 − x / 2⌋", rounding, "⌊1 − x / 2⌋"),
        ("claim c: P ⟺ x ≤ why", "unknown name `why`", "why"),
        (
            "claim c: P ⟺ x ⊕ y",
            "expected a condition, found a number; compare it with something, as in `... = 0`",
            "x ⊕ y",
        ),
        (
            "claim c: x = х",
            "names are in Latin or Greek letters, and `х` (U+0445) is neither",
            "х",
        ),
        (
            "claim c: x = \u{200b}1",
            "unexpected character `\\u{200b}` (U+200B)",
            "\u{200b}",
        ),
        (
            "claim c: x = \u{fffd}",
            "this is not UTF-8; save the file as UTF-8",
            "\u{fffd}",
        ),
        ("claim c: x in {1, 2)", "this `)` closes no `(`", ")"),
        (
            "claim c: P proof d",
            "`proof` takes the name of a claim that has no other proof",
            "d",
        ),
        ("measure x + z claim c: P", "unknown name `z`", "z"),
        (
            "measure claim c: P",
            "`measure` takes terms with commas between them",
            "measure",
        ),
    ];
    for (typed, message, place) in cases {
        assert_eq!(
            error(&format!("{RULES}{typed}")),
            (message.into(), place),
            "{typed}"
        );
    }
}
