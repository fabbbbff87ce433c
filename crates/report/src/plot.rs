//! Outcomes or Grundy values as an SVG picture: a title, a panel for each slice, and a legend.

mod legend;
mod panel;

use crate::characters::visible;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

// From the palette of Okabe and Ito. They differ in lightness too, so they survive a print in grey.
const P_COLOUR: RGBColor = RGBColor(0, 114, 178);
const N_COLOUR: RGBColor = RGBColor(222, 222, 222);
const MARK: RGBColor = RGBColor(213, 94, 0);

const CAPTION_LINES: usize = 4;

pub struct Plot {
    pub title: String,
    pub shown: Shown,
    /// The names of one or two coordinates.
    pub axes: Vec<String>,
    /// Each of them runs from 0 to one less than this.
    pub side: usize,
    /// At least one.
    pub panels: Vec<Panel>,
    /// What it means that a cell is marked.
    pub marks: Option<String>,
    pub caption: Option<String>,
    /// The period that was seen in [`Plot::sequence`].
    pub period: Option<SeenPeriod>,
}

/// The period that the plotted values seem to settle into. This is an observation, not a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeenPeriod {
    pub preperiod: usize,
    /// At least 1.
    pub length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Outcomes,
    Grundy,
}

pub struct Panel {
    pub title: String,
    /// The first axis runs fastest. `None` is no position.
    pub cells: Vec<Option<Cell>>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    /// The Grundy value or, for outcomes, 0 for P and 1 for N.
    pub value: u32,
    pub marked: bool,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// What the parts of one picture share.
struct Style {
    /// The plotting crate draws on whole pixels. Where cells need more of them, all else grows by this factor.
    scale: f64,
    /// The size of a panel inside its axes.
    inside: (i32, i32),
    shown: Shown,
    largest: u32,
}

impl Style {
    fn px(&self, length: i32) -> i32 {
        (f64::from(length) * self.scale).round() as i32
    }

    fn font(&self, size: i32, anchor: HPos) -> TextStyle<'static> {
        TextStyle::from(("Helvetica, Arial, sans-serif", self.px(size)).into_font())
            .pos(Pos::new(anchor, VPos::Center))
    }

    fn colour(&self, value: u32) -> RGBColor {
        match self.shown {
            Shown::Outcomes if value == 0 => P_COLOUR,
            Shown::Outcomes => N_COLOUR,
            Shown::Grundy => {
                ViridisRGB::get_color(f64::from(value) / f64::from(self.largest.max(1)))
            }
        }
    }

    /// A ring, so that the colour under it still shows, on a white one that sets it off from any colour.
    fn mark(&self, area: &Area, centre: (i32, i32), cell: i32) -> Drawn {
        let radius = ((cell + 1) / 2).clamp(self.px(3), self.px(14));
        let width = (radius / 3).max(self.px(2)) as u32;
        area.draw(&Circle::new(centre, radius, WHITE.stroke_width(width + 1)))?;
        area.draw(&Circle::new(centre, radius, MARK.stroke_width(width)))
    }
}

impl Plot {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg)
            .expect("drawing into a string does not fail");
        // Smoothed edges would show as hairlines between cells of one colour.
        svg.replacen(
            '>',
            ">\n<style>rect { shape-rendering: crispEdges }</style>",
            1,
        )
    }

    /// The values in which a period could be shown: those of one row of dots with no gap.
    pub fn sequence(&self) -> Option<Vec<u32>> {
        if !self.is_sequence() || self.panels.len() != 1 {
            return None;
        }
        self.cells().map(|cell| Some(cell?.value)).collect()
    }

    fn cells(&self) -> impl Iterator<Item = Option<Cell>> {
        self.panels
            .iter()
            .flat_map(|panel| panel.cells.iter().copied())
    }

    /// Grundy values of one coordinate are dots over an axis. All else is a grid of coloured cells.
    fn is_sequence(&self) -> bool {
        self.axes.len() == 1 && self.shown == Shown::Grundy
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let columns = if self.axes.len() == 1 {
            1
        } else {
            (self.panels.len() - 1).isqrt() + 1
        };
        let style = panel::style(self, columns);
        let (outer, margin) = (panel::outer_size(self, &style), style.px(12));
        let (top, rows) = (style.px(40), self.panels.len().div_ceil(columns) as i32);
        let (right, bottom) = (columns as i32 * outer.0, top + rows * outer.1);
        let entries = legend::entries(self, &style);
        let width = right + legend::width(&entries, &style);
        let caption = self.caption_lines((width / style.px(8)) as usize);
        let bottom = bottom.max(top + legend::height(&entries, &style));
        let height = bottom + caption.len() as i32 * style.px(18) + margin;

        let area = SVGBackend::with_string(svg, (width as u32, height as u32)).into_drawing_area();
        area.fill(&WHITE)?;
        area.draw_text(
            &visible(&self.title),
            &style.font(20, HPos::Left),
            (margin, style.px(22)),
        )?;
        for (index, each) in self.panels.iter().enumerate() {
            let corner = (
                (index % columns) as i32 * outer.0,
                top + (index / columns) as i32 * outer.1,
            );
            panel::draw(self, each, &style, &area.clone().shrink(corner, outer))?;
        }
        legend::draw(
            &entries,
            &style,
            &area.margin(top + panel::title_height(self, &style), 0, right, 0),
        )?;
        for (number, line) in (0..).zip(&caption) {
            area.draw_text(
                line,
                &style.font(15, HPos::Left),
                (margin, bottom + style.px(10 + 18 * number)),
            )?;
        }
        area.present()
    }

    fn caption_lines(&self, width: usize) -> Vec<String> {
        let Some(caption) = self.caption.as_deref().map(visible) else {
            return vec![];
        };
        let mut lines: Vec<String> = textwrap::wrap(&caption, width)
            .into_iter()
            .map(String::from)
            .collect();
        if lines.len() > CAPTION_LINES {
            lines.truncate(CAPTION_LINES);
            lines[CAPTION_LINES - 1] += " …";
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_xml_reader_gets_the_users_text_back() {
        let panels = vec![Panel {
            title: String::new(),
            cells: vec![Some(Cell {
                value: 0,
                marked: true,
            })],
        }];
        let (title, caption) = (
            "</text><script>&amp; \"é\" 中".to_string(),
            Some("_%#\\{}]]>\u{1}\u{ffff}".into()),
        );
        let axes = vec!["n".into()];
        let svg = Plot {
            title: title.clone(),
            shown: Shown::Outcomes,
            axes,
            side: 1,
            panels,
            marks: None,
            caption,
            period: None,
        }
        .svg();
        let tree = roxmltree::Document::parse(&svg).unwrap();
        let texts: Vec<_> = tree
            .descendants()
            .filter(|node| node.is_text())
            .filter_map(|node| node.text())
            .map(str::trim)
            .collect();
        assert!(texts.contains(&title.as_str()), "{texts:?}");
        assert!(texts.contains(&"_%#\\{}]]>[U+0001][U+FFFF]"), "{texts:?}");
    }
}
