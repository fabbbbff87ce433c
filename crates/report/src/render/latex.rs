//! LaTeX in plain ASCII. The body needs no package and defines nothing that outlasts it, so any paper can input it.

use super::latex_text::{code, escape};
use super::wrap::wrap;
use crate::document::{Block, Document, Inline, Line};
use crate::latex_breaks;

const PREAMBLE: &str = include_str!("../../assets/preamble.tex");

pub(crate) fn render(document: &Document) -> String {
    let mut parts = vec![format!(
        "{PREAMBLE}\n\\mexcerttitle{{{}}}",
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
        Block::Heading(heading) => format!("\\mexcertheading{{{}}}", line(heading)),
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
            let columns: String = (1..rows[0].len())
                .map(|index| format!("\\mexcertcolumn{{{}}}\n", grid_column(rows, index)))
                .collect();
            format!("\\mexcertgrid{{{}}}{{%\n{columns}}}", grid_column(rows, 0))
        }
    }
}

/// The last row may be short.
fn grid_column(rows: &[Vec<Line>], index: usize) -> String {
    let cells: Vec<_> = rows
        .iter()
        .filter_map(|row| row.get(index))
        .map(line)
        .collect();
    format!(r"{} \\\hline {}", cells[0], cells[1..].join(r" \\ "))
}

fn line(line: &Line) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => escape(text),
        Inline::Strong(text) => format!("\\textbf{{{}}}", escape(text)),
        Inline::Code(text) => code(text),
        Inline::Math(math) => format!("\\({}\\)", latex_breaks::formula(&math.tex)),
    };
    line.iter().map(inline).collect()
}
