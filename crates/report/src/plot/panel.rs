//! One panel with its title and axes.

use super::style::{Area, Drawn, Size, Style};
use super::values::{Panel, Plot};
use super::{cells, dots};
use plotters::chart::ChartBuilder;
use plotters::style::text_anchor::HPos;
use std::ops::Range;

/// The room left of a panel, below it and right of it.
const LEFT: i32 = 60;
const BELOW: i32 = 48;
const RIGHT: i32 = 14;
/// So much of the room on the left and below stays empty.
const EDGE: i32 = 8;

struct Axis {
    name: String,
    /// It shows so many whole numbers, from 0 on.
    values: usize,
}

pub(super) fn title_height(plot: &Plot, style: &Style) -> i32 {
    let has_titles = !plot.panels[0].title.is_empty();
    style.px(if has_titles { 24 } else { 6 })
}

pub(super) fn outer_size(plot: &Plot, style: &Style) -> Size {
    Size {
        width: style.px(LEFT) + style.inside.width + style.px(RIGHT),
        height: title_height(plot, style) + style.inside.height + style.px(BELOW),
    }
}

pub(super) fn draw(plot: &Plot, panel: &Panel, style: &Style, area: &Area) -> Drawn {
    draw_title(&panel.title, style, area)?;
    let [across, up] = axes(plot, style);
    let mut chart = ChartBuilder::on(area)
        .margin_top(title_height(plot, style))
        .margin_right(style.px(RIGHT))
        .margin_left(style.px(EDGE))
        .margin_bottom(style.px(EDGE))
        .y_label_area_size(style.px(LEFT) - style.px(EDGE))
        .x_label_area_size(style.px(BELOW) - style.px(EDGE))
        .build_cartesian_2d(across.range(plot), up.range(plot))?;
    if plot.is_sequence() {
        dots::draw(plot, panel, style, &chart)?;
    } else {
        let inside = chart.plotting_area().strip_coord_spec();
        cells::draw(panel, across.values, style, &inside)?;
    }
    let whole = |value: &f64| (value.round() as i64).to_string();
    chart
        .configure_mesh()
        .disable_mesh()
        .x_labels(across.labels(style.inside.width, style))
        .y_labels(up.labels(style.inside.height, style))
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .set_all_tick_mark_size(style.px(4))
        .label_style(style.font(14, HPos::Center))
        .axis_desc_style(style.font(17, HPos::Center))
        .x_desc(&across.name)
        .y_desc(&up.name)
        .draw()
}

/// With many coordinates fixed, the title shrinks to stay above its own panel.
fn draw_title(title: &str, style: &Style, area: &Area) -> Drawn {
    if title.is_empty() {
        return Ok(());
    }
    let fitting = 2.2 * f64::from(style.inside.width) / style.scale / title.len() as f64;
    let font = style.font((fitting as i32).clamp(6, 16), HPos::Left);
    area.draw_text(title, &font, (style.px(LEFT), style.px(12)))
}

/// The horizontal one and the vertical one.
fn axes(plot: &Plot, style: &Style) -> [Axis; 2] {
    let axis = |name: String, values: usize| Axis { name, values };
    let grid = plot.grid_of_cells();
    let first = &plot.axes[0];
    match plot.axes.get(1) {
        Some(second) => [
            axis(first.clone(), grid.columns),
            axis(second.clone(), grid.rows),
        ],
        None if plot.is_sequence() => [
            axis(first.clone(), plot.side),
            axis("Grundy value".into(), style.largest_value as usize + 1),
        ],
        None => [
            axis(format!("{first} mod {}", grid.columns), grid.columns),
            axis(format!("{first} div {}", grid.columns), grid.rows),
        ],
    }
}

impl Axis {
    fn range(&self, plot: &Plot) -> Range<f64> {
        // A cell reaches half a unit to each side. Dots at the ends need more room if a unit is small.
        let mut padding: f64 = 0.5;
        if plot.is_sequence() {
            padding = padding.max(self.values as f64 / 80.0);
        }
        -padding..(self.values - 1) as f64 + padding
    }

    /// With no more labels than values, each falls on a whole number.
    fn labels(&self, length: i32, style: &Style) -> usize {
        let fitting = (length / style.px(32)).clamp(3, 11);
        self.values.min(fitting as usize)
    }
}
