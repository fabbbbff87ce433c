//! Lays out the whole picture.

use super::legend::Legend;
use super::panel;
use super::style::{Drawn, Style};
use super::values::Plot;
use crate::characters::visible;
use plotters::backend::SVGBackend;
use plotters::drawing::IntoDrawingArea;
use plotters::style::WHITE;
use plotters::style::text_anchor::HPos;

const MARGIN: i32 = 12;
const TITLE_HEIGHT: i32 = 40;
const CAPTION_LINES: usize = 4;
const CAPTION_LINE_HEIGHT: i32 = 18;
const CAPTION_LETTER_WIDTH: i32 = 8;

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

    fn draw(&self, svg: &mut String) -> Drawn {
        let style = Style::of(self);
        let legend = Legend::of(self, &style);
        let grid = self.grid_of_panels();
        let panel_size = panel::outer_size(self, &style);

        let margin = style.px(MARGIN);
        let panels_top = style.px(TITLE_HEIGHT);
        let legend_left = grid.columns as i32 * panel_size.width;
        let width = legend_left + legend.width();
        let caption_top = panels_top + legend.height().max(grid.rows as i32 * panel_size.height);
        let caption = self.caption_lines((width / style.px(CAPTION_LETTER_WIDTH)) as usize);
        let height = caption_top + caption.len() as i32 * style.px(CAPTION_LINE_HEIGHT) + margin;

        let area = SVGBackend::with_string(svg, (width as u32, height as u32)).into_drawing_area();
        area.fill(&WHITE)?;
        let font = style.font(20, HPos::Left);
        area.draw_text(&visible(&self.title), &font, (margin, style.px(22)))?;
        for (index, each) in self.panels.iter().enumerate() {
            let left = (index % grid.columns) as i32 * panel_size.width;
            let top = panels_top + (index / grid.columns) as i32 * panel_size.height;
            let size = (panel_size.width, panel_size.height);
            panel::draw(self, each, &style, &area.clone().shrink((left, top), size))?;
        }
        let legend_top = panels_top + panel::title_height(self, &style);
        legend.draw(&area.margin(legend_top, 0, legend_left, 0))?;
        for (number, line) in (0..).zip(&caption) {
            let middle = caption_top + style.px(10 + CAPTION_LINE_HEIGHT * number);
            area.draw_text(line, &style.font(15, HPos::Left), (margin, middle))?;
        }
        area.present()
    }

    fn caption_lines(&self, width: usize) -> Vec<String> {
        let Some(caption) = self.caption.as_deref().map(visible) else {
            return Vec::new();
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
    use crate::plot::values::{Cell, Panel, Plot, Shown};

    #[test]
    fn an_xml_reader_gets_the_users_text_back() {
        let title = "</text><script>&amp; \"é\" 中";
        let cell = Cell {
            value: 0,
            marked: true,
        };
        let plot = Plot {
            title: title.into(),
            shown: Shown::Outcomes,
            axes: vec!["n".into()],
            side: 1,
            panels: vec![Panel {
                title: String::new(),
                cells: vec![Some(cell)],
            }],
            marks: None,
            caption: Some("_%#\\{}]]>\u{1}\u{ffff}".into()),
            period: None,
        };
        let svg = plot.svg();
        let tree = roxmltree::Document::parse(&svg).unwrap();
        let texts: Vec<_> = tree
            .descendants()
            .filter(|node| node.is_text())
            .filter_map(|node| node.text())
            .map(str::trim)
            .collect();
        assert!(texts.contains(&title), "{texts:?}");
        assert!(texts.contains(&"_%#\\{}]]>[U+0001][U+FFFF]"), "{texts:?}");
    }
}
