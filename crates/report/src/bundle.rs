//! The files that go with a paper. They depend on the game file and the certificates alone, not on time or place.

use crate::document::{Block, Document, Inline, Line, count, paragraph, prose, text};
use crate::explain::{self, Checked, Declaration, declarations};
use crate::{Format, sha256};
use mexcheck::Verified;

/// The name of the list of checksums, in the form that `sha256sum` reads.
pub const CHECKSUMS: &str = "SHA256SUMS";
const README: &str = "README.md";
pub const APPENDIX: &str = "appendix.tex";
const PYTHON_CHECKER: &str = include_str!("../assets/verify.py");
/// The oldest version that runs it.
const PYTHON: &str = "3.9";
const SIGNATURE: &str = "This folder was written by mexcert";

/// Of the certificates for one claim, the appendix writes out so many and lists the others.
const INSTANCES: usize = 3;

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A certificate, and what the checker made of it.
pub struct Certified {
    pub file: File,
    pub verified: Verified,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AppendixPlace {
    InFolder,
    /// With the paper's sources, as arXiv requires.
    Apart,
}

pub struct Bundle {
    pub game: File,
    /// At least one, with those of one claim side by side.
    pub certificates: Vec<Certified>,
    /// The names of claims, with their captions.
    pub captions: Vec<(String, String)>,
    /// The claims that were asked for but not settled.
    pub unsettled: Vec<String>,
}

/// Whether `verify.py` knows all the kinds of evidence in the certificate.
pub fn python_checks(verified: &Verified) -> bool {
    !verified
        .rules()
        .iter()
        .any(|rule| ["automata", "period"].contains(rule))
}

/// Whether a folder is an earlier bundle, given a way to read its files.
pub fn is_bundle(read: impl Fn(&str) -> Option<Vec<u8>>) -> bool {
    let is_signed = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(SIGNATURE);
    [README, APPENDIX]
        .into_iter()
        .filter_map(read)
        .any(is_signed)
}

impl Certified {
    fn checked(&self) -> Checked<'_> {
        Checked {
            verified: &self.verified,
            bytes: &self.file.bytes,
        }
    }

    /// Its line in the README.
    fn result(&self, caption: Option<&str>) -> Line {
        let mut line = [
            explain::title(&self.verified),
            prose(", in "),
            code(&self.file.name),
            prose("."),
        ]
        .concat();
        line.extend(caption.map(|caption| text(&format!(" {caption}"))));
        line
    }
}

fn code(text: &str) -> Line {
    vec![Inline::Code(text.into())]
}

impl Bundle {
    /// For a file `.gitattributes`. Without it git may change the line ends, and `sha256sum` would find no match.
    pub const GIT_ATTRIBUTES: &str =
        "# These files have checksums, so git must leave their line ends alone.
/*.cert.json -text
/*.game -text
/README.md -text
/SHA256SUMS -text
/appendix.tex -text
/verify.py -text
";

    pub fn appendix_latex(&self) -> String {
        self.appendix().render(Format::Latex)
    }

    /// The checksums come last.
    pub fn files(self, place: AppendixPlace) -> Vec<File> {
        let file = |name: &str, text: String| File {
            name: name.into(),
            bytes: text.into_bytes(),
        };
        let mut files = vec![
            file(README, self.readme(place).render(Format::Markdown)),
            file("verify.py", PYTHON_CHECKER.into()),
        ];
        if place == AppendixPlace::InFolder {
            files.push(file(
                APPENDIX,
                format!("% {SIGNATURE}.\n{}", self.appendix_latex()),
            ));
        }
        files.push(self.game);
        files.extend(self.certificates.into_iter().map(|each| each.file));
        files.sort_by(|a, b| a.name.cmp(&b.name));
        let sums = files
            .iter()
            .map(|file| format!("{}  {}\n", sha256(&file.bytes), file.name))
            .collect();
        files.push(file(CHECKSUMS, sums));
        files
    }

    fn title(&self) -> Line {
        prose(&format!(
            "Certificates for the game `{}`",
            self.certificates[0].verified.statement().game.name
        ))
    }

    fn claims(&self) -> impl Iterator<Item = (&[Certified], Option<&str>)> {
        self.certificates
            .chunk_by(|a, b| a.verified.claim() == b.verified.claim())
            .map(|instances| {
                let caption = self
                    .captions
                    .iter()
                    .find(|(claim, _)| claim == instances[0].verified.claim());
                (instances, caption.map(|(_, caption)| caption.as_str()))
            })
    }

    fn beyond_python(&self) -> Vec<&str> {
        let beyond = self
            .certificates
            .iter()
            .filter(|each| !python_checks(&each.verified));
        beyond.map(|each| each.file.name.as_str()).collect()
    }

    fn unsettled(&self) -> Vec<Block> {
        let list = Block::Bullets(self.unsettled.iter().map(|claim| code(claim)).collect());
        let blocks = vec![
            Block::Heading(prose("Not settled")),
            paragraph("There is no certificate for these claims."),
            list,
        ];
        if self.unsettled.is_empty() {
            vec![]
        } else {
            blocks
        }
    }

    fn readme(&self, place: AppendixPlace) -> Document {
        let appendix = match place {
            AppendixPlace::InFolder => format!("`{APPENDIX}`"),
            AppendixPlace::Apart => "The paper's appendix".into(),
        };
        let mut blocks = vec![Block::Paragraph(
            [
                prose("The rules of the game and the claims about it are in "),
                code(&self.game.name),
                prose(&format!(
                    ". Each certificate repeats the rules and one claim, with evidence that can be checked without any \
                     search. {appendix} sets them out as arguments. {SIGNATURE} {}.",
                    env!("CARGO_PKG_VERSION")
                )),
            ]
            .concat(),
        )];
        let results = self.claims().flat_map(|(instances, caption)| {
            instances.iter().map(move |each| each.result(caption))
        });
        blocks.extend([
            Block::Heading(prose("Results")),
            Block::Bullets(results.collect()),
        ]);
        blocks.extend(self.unsettled());
        blocks.extend([
            Block::Heading(prose("How to check them")),
            paragraph(&format!("In this folder, with nothing installed but Python {PYTHON} or later:")),
            Block::Verbatim(vec!["python3 verify.py".into()]),
            paragraph(&format!(
                "This checks the certificates and the checksums in `{CHECKSUMS}`, and prints the statement that each \
                 certificate settles. Compare those statements with the paper: that is the one step that no program \
                 can take. The checker `mexcheck`, which comes with mexcert and shares no code with `verify.py`, reads \
                 the same files:"
            )),
            Block::Verbatim(vec!["mexcheck ./*.cert.json".into()]),
        ]);
        let beyond = self.beyond_python();
        if !beyond.is_empty() {
            blocks.push(paragraph(
                "*These certificates need mexcheck.* They rest on automata or on a period, which `verify.py` does not \
                 know. It says that it has not checked them, and exits with an error.",
            ));
            blocks.push(Block::Bullets(beyond.into_iter().map(code).collect()));
        }
        Document {
            title: self.title(),
            blocks,
        }
    }

    fn appendix(&self) -> Document {
        let sources: Vec<_> = self
            .claims()
            .map(|(instances, _)| declarations(&instances[0].verified))
            .collect();
        let is_shared = |line: &Declaration| {
            !line.is_claim() && sources.iter().all(|source| source.contains(line))
        };
        let rules: Vec<_> = sources[0]
            .iter()
            .filter(|line| is_shared(line))
            .cloned()
            .collect();
        let checkers = match self.beyond_python().len() {
            0 => "`python3 verify.py` checks them, and so does the independent program `mexcheck`."
                .into(),
            all if all == self.certificates.len() => "The program `mexcheck` checks them.".into(),
            some => format!(
                "The program `mexcheck` checks them all, and `python3 verify.py` all but {some}."
            ),
        };
        let opening = format!(
            ". The files that go with this text hold {}. {checkers} A check involves no search.",
            count(self.certificates.len(), "certificate", "certificates")
        );
        let mut blocks = vec![Block::Paragraph(
            [
                prose("The game and the claims are those of the file "),
                code(&self.game.name),
                prose(&opening),
            ]
            .concat(),
        )];
        blocks.extend(explain::game(&self.certificates[0].verified, &rules));
        blocks.extend([
            paragraph("*Exact rules.* Every certificate holds these lines."),
            explain::exact(&rules),
        ]);
        for ((instances, caption), source) in self.claims().zip(&sources) {
            let own: Vec<_> = source
                .iter()
                .filter(|line| !rules.contains(line))
                .cloned()
                .collect();
            let (written, listed) = instances.split_at(instances.len().min(INSTANCES));
            blocks.extend(
                written
                    .iter()
                    .flat_map(|certificate| section(certificate, caption, &own)),
            );
            if !listed.is_empty() {
                let claim = listed[0].verified.claim();
                blocks.push(Block::Heading(prose(&format!(
                    "`{claim}` at further values"
                ))));
            }
            for certificate in listed {
                blocks.push(Block::Paragraph(explain::title(&certificate.verified)));
                blocks.push(explain::receipt(
                    certificate.checked(),
                    Some(&certificate.file.name),
                ));
            }
        }
        blocks.extend(self.unsettled());
        Document {
            title: self.title(),
            blocks,
        }
    }
}

/// One certificate, of whose statement `own` is the part that the others do not share.
fn section(certificate: &Certified, caption: Option<&str>, own: &[Declaration]) -> Vec<Block> {
    let Certified { file, verified } = certificate;
    let mut blocks = vec![Block::Heading(explain::title(verified))];
    blocks.extend(caption.map(|caption| Block::Paragraph(vec![text(caption)])));
    let definitions: Vec<_> = own.iter().filter_map(Declaration::definition).collect();
    blocks.extend((!definitions.is_empty()).then(|| paragraph(&definitions.join(" "))));
    blocks.extend(explain::claim(verified, own));
    blocks.extend(explain::proof(verified));
    blocks.extend([
        paragraph("*Exact statement.* The rules above, with:"),
        explain::exact(own),
    ]);
    blocks.push(explain::receipt(certificate.checked(), Some(&file.name)));
    blocks
}
