//! LaTeX in plain ASCII. The body needs no package and defines nothing that outlasts it, so any paper can input it.

use super::latex_text::{code, escape};
use super::wrap;
use crate::document::{Block, Document, Inline, Line};

const PREAMBLE: &str = r"% Written by mexcert. Compile this file with pdflatex, or \input it in a paper: it needs no package there.
% The test is true once \begin{document} has been read.
\expandafter\ifx\csname @notprerr\endcsname\documentclass
  \begingroup
  \def\mexcertend{\par\endgroup}
\else
  \documentclass[a4paper]{article}
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
  \usepackage[margin=25mm]{geometry}
  \def\mexcertend{\end{document}}
  \begin{document}";

const DEFINITIONS: &str = r"\fi
\parindent=0pt \parskip=\smallskipamount \emergencystretch=4em
% A table is a run of columns, so that it fits any width of page.
\def\mexcertpair#1#2#3{\begin{tabular}{#1}\hline\rule{0pt}{2.5ex}#2\\#3\rule[-1.1ex]{0pt}{1ex}\\\hline\end{tabular}}
\def\mexcertpairs#1#2#3{\par\nopagebreak{\small\raggedright\tabcolsep=4pt \lineskip=5pt \leftskip=1em
  \setbox0=\hbox{\mexcertpair{l|}{#1}{#2}}\hangindent=\wd0 \noindent\box0 #3\par}\smallskip}
\def\mexcertcolumn#1#2{\mexcertpair{c}{#1}{#2}\allowbreak\ignorespaces}
\def\mexcertbreakable#1{\ifx\relax#1\else#1\allowbreak\expandafter\mexcertbreakable\fi}
\def\mexcertindented#1{{\raggedright\leftskip=1em \hangindent=2em \noindent#1\par}}";

pub(crate) fn render(document: &Document) -> String {
    let mut parts = vec![format!(
        "{PREAMBLE}\n  \\section*{{{}}}\n{DEFINITIONS}",
        line(&document.title)
    )];
    parts.extend(
        document
            .blocks
            .iter()
            .map(|each| wrap(&block(each), 116, "", "  ")),
    );
    parts.join("\n\n") + "\n\n\\mexcertend\n"
}

fn block(block: &Block) -> String {
    let list = |kind: &str, items: &[Line]| {
        let items: String = items
            .iter()
            .map(|item| format!("\\item\\relax {}\n", line(item)))
            .collect();
        format!(
            "\\begin{{{kind}}}\\itemsep=0pt \\parskip=1pt \\raggedright\n{items}\\end{{{kind}}}"
        )
    };
    match block {
        Block::Heading(heading) => format!("\\subsection*{{{}}}", line(heading)),
        Block::Paragraph(text) => line(text),
        Block::Display(formula) => {
            format!("\\nopagebreak\\mexcertindented{{\\quad {}}}", line(formula))
        }
        Block::Numbered(items) => list("enumerate", items),
        Block::Bullets(items) => list("itemize", items),
        Block::Verbatim(lines) => {
            let lines: String = lines
                .iter()
                .map(|text| format!("\\mexcertindented{{{}}}\n", code(text)))
                .collect();
            format!("\\nopagebreak\\smallskip{{\\footnotesize\\parskip=0pt\n{lines}}}\\smallskip")
        }
        Block::Pairs([upper, lower], rows) => {
            let column = |[upper, lower]: &[Line; 2]| {
                format!("\\mexcertcolumn{{{}}}{{{}}}\n", line(upper), line(lower))
            };
            let columns: String = rows.iter().map(column).collect();
            format!(
                "\\mexcertpairs{{{}}}{{{}}}{{%\n{columns}}}",
                line(upper),
                line(lower)
            )
        }
        Block::Grid(rows) => {
            let columns = "r".repeat(rows[0].len() - 1);
            let row = |cells: &Vec<Line>| {
                cells.iter().map(line).collect::<Vec<_>>().join(" & ") + " \\\\\n"
            };
            let (heads, body) = (row(&rows[0]), rows[1..].iter().map(row).collect::<String>());
            let table = format!(
                "\\begin{{tabular}}{{r|{columns}}}\n{heads}\\hline\n{body}\\end{{tabular}}"
            );
            format!("\\begin{{center}}\\small\\tabcolsep=4pt\n{table}\n\\end{{center}}")
        }
    }
}

fn line(line: &Line) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => escape(text),
        Inline::Strong(text) => format!("\\textbf{{{}}}", escape(text)),
        Inline::Code(text) => code(text),
        Inline::Math(math) => format!("\\({}\\)", math.tex),
    };
    line.iter().map(inline).collect()
}
