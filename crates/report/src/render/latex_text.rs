//! Any text as ASCII that pdflatex sets as that text, in either of the usual font encodings.

use crate::characters::code_point;
use crate::latex_breaks;
use unicode_normalization::UnicodeNormalization;

const ACCENTS: &str = "\u{300}` \u{301}' \u{302}^ \u{303}~ \u{304}= \u{306}u \u{307}. \u{308}\" \u{30a}r \u{30b}H \
    \u{30c}v \u{323}d \u{327}c \u{328}k \u{331}b";

/// In these lists each character is followed by the name of its command.
const TEXT: &str = r"\textbackslash ~textasciitilde ^textasciicircum <textless >textgreater |textbar _textunderscore
    {textbraceleft }textbraceright ## $$ %% && `textasciigrave ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi –textendash
    —textemdash ‘textquoteleft ’textquoteright “textquotedblleft ”textquotedblright …dots §S ¡textexclamdown
    ¿textquestiondown";

/// The older font encoding lacks these.
const T1_TEXT: &str =
    "\"textquotedbl ðdh ÐDH þth ÞTH đdj ĐDJ «guillemotleft »guillemotright „quotedblbase";

const MATH: &str = "⊕oplus ≤leq ≥geq ≠neq ×times ·cdot →to ⇒Rightarrow ⇔Leftrightarrow ⟺Longleftrightarrow ∧wedge
    ∨vee ¬neg ∈in ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ≡equiv ∀forall ∃exists ∞infty ±pm −relax- 𝒫mathcal{P} 𝒩mathcal{N}
    𝒢mathcal{G} αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho
    σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";

pub(crate) fn escape(text: &str) -> String {
    let words: Vec<_> = text.split([' ', '\t', '\u{a0}']).map(word).collect();
    words.join(" ")
}

fn word(word: &str) -> String {
    let mut characters = word.nfc().peekable();
    let mut set = Vec::new();
    while let Some(c) = characters.next() {
        let mut tex =
            character(c).unwrap_or_else(|| format!("\\mbox{{\\ttfamily{}}}", code_point(c)));
        // Some fonts would join the two into a dash or a quotation mark.
        if "-,'".contains(c) && characters.peek() == Some(&c) {
            tex += "{}";
        }
        set.push(tex);
    }
    latex_breaks::word(&set)
}

pub(crate) fn code(text: &str) -> String {
    format!("\\texttt{{\\frenchspacing {}}}", escape(text))
}

fn command(list: &'static str, c: char) -> Option<&'static str> {
    list.split_whitespace()
        .find_map(|entry| entry.strip_prefix(c))
}

fn in_t1(text: &str) -> String {
    format!("{{\\fontencoding{{T1}}\\selectfont{text}}}")
}

fn character(c: char) -> Option<String> {
    match c {
        _ if c.is_ascii_alphanumeric() || "!'()*+,-./:;=?@[]".contains(c) => Some(c.into()),
        _ => (command(TEXT, c).map(|name| format!("\\{name}{{}}")))
            .or_else(|| command(T1_TEXT, c).map(|name| in_t1(&format!("\\{name}"))))
            .or_else(|| command(MATH, c).map(|name| format!("\\(\\{name}\\)")))
            .or_else(|| accented(c)),
    }
}

/// A Latin letter with one accent.
fn accented(c: char) -> Option<String> {
    let [letter, mark] = [c].into_iter().nfd().collect::<Vec<_>>()[..] else {
        return None;
    };
    let accent = command(ACCENTS, mark).filter(|_| letter.is_ascii_alphabetic())?;
    Some(match (letter, accent) {
        (_, "k") => in_t1(&format!("\\k{{{letter}}}")),
        ('i' | 'j', _) if !"dcb".contains(accent) => format!("\\{accent}{{\\{letter}}}"),
        _ => format!("\\{accent}{{{letter}}}"),
    })
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn special_characters_are_text() {
        assert_eq!(escape("5% & #1 $"), r"5\%{} \&{} \#{}1 \${}");
        assert_eq!(
            escape(r"\input{a_b}"),
            r"\textbackslash{}input\textbraceleft{}a\textunderscore{}b\textbraceright{}"
        );
        assert_eq!(
            escape("<^~>--"),
            r"\textless{}\textasciicircum{}\textasciitilde{}\textgreater{}-{}-"
        );
    }

    #[test]
    fn accents_are_set_however_they_are_encoded() {
        assert_eq!(
            escape("Erdős misère mise\u{300}re í ⊕"),
            r"Erd\H{o}s mis\`{e}re mis\`{e}re \'{\i} \(\oplus\)"
        );
    }

    #[test]
    fn what_pdflatex_cannot_set_is_its_code_point() {
        for (text, point) in [
            ("中", "4E2D"),
            ("й", "0439"),
            ("ế", "1EBF"),
            ("🍫", "1F36B"),
            ("\n", "000A"),
        ] {
            assert_eq!(escape(text), format!(r"\mbox{{\ttfamily[U+{point}]}}"));
        }
    }

    #[test]
    fn every_character_becomes_ascii_with_balanced_braces() {
        for c in ('\0'..'\u{3000}').chain(['\u{fffd}', char::MAX]) {
            let set = escape(&c.to_string());
            assert!(set.chars().all(|c| (' '..='~').contains(&c)), "{c:?}");
            assert_eq!(set.matches('{').count(), set.matches('}').count(), "{c:?}");
        }
    }
}
