//! The ways to type each token: in ASCII, in Unicode and in LaTeX.

use crate::token::POWER;

/// Each token, with its other spellings. The longest spelling that fits is taken.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &[&str])] = &[
    ("iff", &["<=>", "<==>", "<->", "⇔", "⟺", "↔", "⟷", r"\iff", r"\Leftrightarrow", r"\Longleftrightarrow",
        r"\leftrightarrow", r"\longleftrightarrow"]),
    ("implies", &["==>", "=>", "⇒", "⟹", r"\implies", r"\Rightarrow", r"\Longrightarrow"]),
    ("->", &["->", "→", "⟶", "↦", r"\to", r"\rightarrow", r"\longrightarrow", r"\mapsto"]),
    ("<=", &["<=", "≤", "⩽", "≦", r"\le", r"\leq", r"\leqq", r"\leqslant", "≯", r"\ngtr"]),
    (">=", &[">=", "≥", "⩾", "≧", r"\ge", r"\geq", r"\geqq", r"\geqslant", "≮", r"\nless"]),
    ("<", &[r"\lt", "≱", r"\ngeq"]),
    (">", &[r"\gt", "≰", r"\nleq"]),
    ("!=", &["!=", "<>", "≠", "=\u{338}", "\u{338}=", r"\ne", r"\neq", r"\not=", r"\not ="]),
    ("=", &["=="]),
    (":=", &[":=", "≔", r"\coloneqq"]),
    (":", &["∶", r"\colon"]),
    ("≡", &["≡", r"\equiv"]),
    ("≢", &["≢", "≡\u{338}", "\u{338}≡", r"\not\equiv", r"\not \equiv", r"\nequiv"]),
    ("∣", &["∣", r"\mid"]),
    ("∤", &["∤", "∣\u{338}", r"\nmid", r"\not\mid", r"\not \mid", r"\not|"]),
    ("|", &[r"\vert", r"\lvert", r"\rvert"]),
    ("&", &[r"\&"]),
    ("and", &["&&", "∧", r"\land", r"\wedge"]),
    ("or", &["||", "∨", r"\lor", r"\vee"]),
    ("not", &["¬", r"\neg", r"\lnot"]),
    ("xor", &["⊕", "⨁", r"\oplus", r"\bigoplus"]),
    ("div", &["//"]),
    ("mod", &["%", r"\bmod", r"\mod"]),
    (r"\pmod", &[r"\pmod"]),
    ("in", &["∈", "∊", r"\in"]),
    ("∉", &["∉", "∈\u{338}", "\u{338}∈", "/∈", "∈/", r"\notin", r"\not\in", r"\not \in"]),
    ("all", &["∀", r"\forall"]),
    ("exists", &["∃", r"\exists"]),
    ("sum", &["∑", r"\sum"]),
    ("min", &[r"\min"]),
    ("max", &[r"\max"]),
    ("mex", &[r"\mex"]),
    ("√", &["√", r"\sqrt"]),
    ("[", &[r"\lbrack"]),
    ("]", &[r"\rbrack"]),
    ("gcd", &[r"\gcd"]),
    ("-", &["−", "–", "‐", "‑"]),
    ("*", &["×", "·", "⋅", "∗", "∙", "•", "\u{2062}", r"\cdot", r"\times", r"\ast"]),
    ("/", &["÷", "∕", "⁄", r"\div"]),
    (r"\frac", &[r"\frac", r"\dfrac", r"\tfrac"]),
    (POWER, &["**"]),
    ("…", &["..", "...", ". . .", "…", "⋯", "···", "· · ·", r"\dots", r"\ldots", r"\cdots", r"\dotsc"]),
    ("{", &[r"\{", r"\lbrace"]),
    ("}", &[r"\}", r"\rbrace"]),
    ("⌊", &["⌊", r"\lfloor"]),
    ("⌋", &["⌋", r"\rfloor"]),
    ("⌈", &["⌈", r"\lceil"]),
    ("⌉", &["⌉", r"\rceil"]),
    ("P", &["𝒫", r"\mathcal{P}", r"\mathcal P", r"\mathscr{P}", r"\cal P", r"{\cal P}"]),
    ("N", &["𝒩", r"\mathcal{N}", r"\mathcal N", r"\mathscr{N}", r"\cal N", r"{\cal N}"]),
    ("𝒢", &["𝒢", r"\mathcal{G}", r"\mathcal G", r"\mathscr{G}", r"\cal G", r"{\cal G}"]),
    ("misere", &["misère", "Misère", "MISÈRE", "mise\u{300}re", "Mise\u{300}re", "MISE\u{300}RE", r"mis\`ere",
        r"mis\`{e}re"]),
];

/// What only lays a formula out, and means nothing.
#[rustfmt::skip]
const LAYOUT: &[&str] = &[
    r"\left", r"\right", r"\big", r"\Big", r"\bigg", r"\Bigg", r"\bigl", r"\bigr", r"\Bigl", r"\Bigr", r"\biggl",
    r"\biggr", r"\Biggl", r"\Biggr", r"\displaystyle", r"\textstyle", r"\limits", r"\nolimits",
    r"\,", r"\!", "\u{2061}",
];

const SPACES: &[&str] = &[r"\;", r"\:", r"\ ", r"\\", r"\quad", r"\qquad"];

/// Commands that only choose a font for what is in their braces.
#[rustfmt::skip]
const FONTS: &[&str] = &[
    r"\text{", r"\textrm{", r"\textit{", r"\textbf{", r"\texttt{", r"\mbox{", r"\mathrm{", r"\mathit{", r"\mathbf{",
    r"\mathsf{", r"\mathtt{", r"\mathbin{", r"\mathop{", r"\operatorname{", r"\operatorname*{",
];

/// Notation that the language lacks, with what to type.
#[rustfmt::skip]
const UNSUPPORTED: &[(&[&str], &str)] = &[
    (&["ℕ", "ℤ", r"\mathbb", r"\N", r"\Z"],
        "parameters and coordinates are natural numbers already; a range is such as `0 <= u < x`, or after `exists` and `all` just `m` or `m >= 1`"),
    (&["∞", r"\infty"], "give the range a bound, as in `1 <= t <= n`; after `exists`, `all` and `least` it may be `t >= 1`"),
    (&["=<"], "write `<=`"),
    (&["∅", r"\emptyset"], "a set has at least one member"),
    (&["±", "∓", r"\pm", r"\mp"], "write both cases, as in `abs(x - y) = 1` or `n mod 5 in {1, 4}`"),
    (&["∪", r"\cup"], "write `x in A or x in B`"),
    (&["∩", r"\cap"], "write `x in A and x in B`"),
    (&["∖", r"\setminus"], "write `x in A and x not in B`"),
    (&["∄", r"\nexists"], "write `not (exists ...)`"),
    (&["⇐", "⟸", r"\Leftarrow", r"\impliedby"], "swap the two sides and write `implies`"),
    (&[r"\#"], "write `count 1 <= i <= n: ...`"),
    (&[r"\binom"], "write the product out, as in `(n * (n - 1)) div 2`"),
    (&[r"\begin{cases}"], "write `if ... then ... else ...`"),
    (&["≅", r"\cong"], "write a congruence as `a ≡ b (mod m)`"),
];

/// The starts of comments in other languages that can be nothing else.
const COMMENTS: &[&str] = &["/*", "(*", "<!--", "\"\"\"", "'''"];

pub(super) enum Spelt {
    Token(&'static str),
    Layout,
    Space,
    Font,
    Unsupported(&'static str),
    Comment,
}

/// Whether the text starts with this spelling, and not with a longer LaTeX command.
pub(super) fn starts_with(text: &str, spelling: &str) -> bool {
    let Some(rest) = text.strip_prefix(spelling) else {
        return false;
    };
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let ends_in_command =
        spelling.ends_with(is_letter) && spelling.trim_end_matches(is_letter).ends_with('\\');
    !(ends_in_command && rest.starts_with(is_letter))
}

/// What the text starts with, if it is in one of the tables, and its length.
pub(super) fn look_up(text: &str) -> Option<(Spelt, usize)> {
    // This saves a search of the tables for nearly every name and bracket.
    if text.starts_with(|c: char| c.is_ascii_alphabetic() && !"mM".contains(c) || "),+".contains(c))
    {
        return None;
    }
    let first = text.bytes().next();
    let mut best = None;
    let mut offer = |spellings: &[&str], meaning: Spelt| {
        let fitting = spellings
            .iter()
            .filter(|spelling| spelling.bytes().next() == first && starts_with(text, spelling));
        if let Some(length) = fitting.map(|spelling| spelling.len()).max()
            && best.as_ref().is_none_or(|(_, longest)| length > *longest)
        {
            best = Some((meaning, length));
        }
    };
    for (token, spellings) in SPELLINGS {
        offer(spellings, Spelt::Token(token));
    }
    for (spellings, advice) in UNSUPPORTED {
        offer(spellings, Spelt::Unsupported(advice));
    }
    offer(LAYOUT, Spelt::Layout);
    offer(SPACES, Spelt::Space);
    offer(FONTS, Spelt::Font);
    offer(COMMENTS, Spelt::Comment);
    best
}
