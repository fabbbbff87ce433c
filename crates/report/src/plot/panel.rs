//! One panel with its axes: a grid of coloured cells, or a sequence of dots.

use super::{Area, Cell, Drawn, P_COLOUR, Panel, Plot, Shown, Style};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::collections::HashSet;

/// The room left of a panel, below it and right of it.
const LEFT: i32 = 60;
const BELOW: i32 = 48;
const RIGHT: i32 = 14;
/// So much of the room on the left and below stays empty.
const EDGE: i32 = 8;
/// The width and height of a sequence of dots, inside its axes.
const SEQUENCE: (i32, i32) = (720, 300);
pub(crate) const PERIODIC: RGBColor = RGBColor(236, 236, 236);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// The columns and rows of a grid. One coordinate is folded into rows of a round length.
fn grid(plot: &Plot) -> (usize, usize) {
    let fits = |length: &usize| 2 * plot.side <= length * length;
    let columns = match plot.axes.len() {
        1 => [10, 20, 50, 100, 200, 500, 1000]
            .into_iter()
            .find(fits)
            .unwrap_or(2000),
        _ => return (plot.side, plot.side),
    };
    (columns, plot.side.div_ceil(columns))
}

pub(crate) fn style(plot: &Plot, panels_in_a_row: usize) -> Style {
    let largest = plot
        .cells()
        .flatten()
        .map(|cell| cell.value)
        .max()
        .unwrap_or(0);
    if plot.is_sequence() {
        return Style {
            scale: 1.0,
            inside: SEQUENCE,
            shown: plot.shown,
            largest,
        };
    }
    let ((columns, rows), wanted) = (grid(plot), (480 / panels_in_a_row).max(190));
    let cell = wanted.div_ceil(columns);
    let inside = ((cell * columns) as i32, (cell * rows) as i32);
    Style {
        scale: f64::from(inside.0) / wanted as f64,
        inside,
        shown: plot.shown,
        largest,
    }
}

pub(crate) fn title_height(plot: &Plot, style: &Style) -> i32 {
    style.px(if plot.panels[0].title.is_empty() {
        6
    } else {
        24
    })
}

pub(crate) fn outer_size(plot: &Plot, style: &Style) -> (i32, i32) {
    let width = style.px(LEFT) + style.inside.0 + style.px(RIGHT);
    (
        width,
        title_height(plot, style) + style.inside.1 + style.px(BELOW),
    )
}

pub(crate) fn draw(plot: &Plot, panel: &Panel, style: &Style, area: &Area) -> Drawn {
    let ((columns, rows), first) = (grid(plot), &plot.axes[0]);
    let (counts, names) = match &plot.axes[..] {
        _ if plot.is_sequence() => (
            (plot.side, style.largest as usize + 1),
            [first.clone(), "Grundy value".into()],
        ),
        [_, second] => ((columns, rows), [first.clone(), second.clone()]),
        _ => (
            (columns, rows),
            [
                format!("{first} mod {columns}"),
                format!("{first} div {columns}"),
            ],
        ),
    };
    if !panel.title.is_empty() {
        // With many coordinates fixed, the title shrinks to stay above its own panel.
        let fitting =
            (2.2 * f64::from(style.inside.0) / style.scale / panel.title.len() as f64) as i32;
        area.draw_text(
            &panel.title,
            &style.font(fitting.clamp(6, 16), HPos::Left),
            (style.px(LEFT), style.px(12)),
        )?;
    }
    // Dots at the ends need room beside the axes.
    let pad = |count: usize| {
        if plot.is_sequence() {
            (count as f64 / 80.0).max(0.5)
        } else {
            0.5
        }
    };
    let range = |count: usize| -pad(count)..(count - 1) as f64 + pad(count);
    let mut chart = ChartBuilder::on(area)
        .margin_top(title_height(plot, style))
        .margin_right(style.px(RIGHT))
        .margin_left(style.px(EDGE))
        .margin_bottom(style.px(EDGE))
        .y_label_area_size(style.px(LEFT) - style.px(EDGE))
        .x_label_area_size(style.px(BELOW) - style.px(EDGE))
        .build_cartesian_2d(range(counts.0), range(counts.1))?;
    let inside = chart.plotting_area().strip_coord_spec();
    if plot.is_sequence() {
        sequence(plot, panel, style, &chart, &inside)?;
    } else {
        cells(panel, counts.0, style, &inside)?;
    }
    // With no more labels than values, each falls on a whole number.
    let labels =
        |count: usize, length: i32| count.min((length / style.px(32)).clamp(3, 11) as usize);
    let whole = |value: &f64| (value.round() as i64).to_string();
    chart
        .configure_mesh()
        .disable_mesh()
        .x_labels(labels(counts.0, style.inside.0))
        .y_labels(labels(counts.1, style.inside.1))
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .set_all_tick_mark_size(style.px(4))
        .label_style(style.font(14, HPos::Center))
        .axis_desc_style(style.font(17, HPos::Center))
        .x_desc(&names[0])
        .y_desc(&names[1])
        .draw()
}

fn cells(panel: &Panel, columns: usize, style: &Style, area: &Area) -> Drawn {
    let size = style.inside.0 / columns as i32;
    let corner = |index: usize| {
        (
            (index % columns) as i32 * size,
            style.inside.1 - (index / columns + 1) as i32 * size,
        )
    };
    let value = |cell: &Option<Cell>| cell.map(|cell| cell.value);
    let mut index = 0;
    for run in panel
        .cells
        .chunks(columns)
        .flat_map(|row| row.chunk_by(|a, b| value(a) == value(b)))
    {
        if let Some(value) = value(&run[0]) {
            let (x, y) = corner(index);
            area.draw(&Rectangle::new(
                [(x, y), (x + run.len() as i32 * size, y + size)],
                style.colour(value).filled(),
            ))?;
        }
        index += run.len();
    }
    if size >= style.px(7) {
        let (width, height) = style.inside;
        let upright = (1..columns as i32).map(|n| [(n * size, 0), (n * size, height - 1)]);
        let level = (1..height / size).map(|n| [(0, n * size), (width, n * size)]);
        upright
            .chain(level)
            .try_for_each(|ends| area.draw(&PathElement::new(ends, WHITE)))?;
    }
    let has_numbers = style.shown == Shown::Grundy
        && size >= style.px(8 + 7 * style.largest.to_string().len() as i32);
    for (index, cell) in panel
        .cells
        .iter()
        .enumerate()
        .filter_map(|(index, cell)| Some((index, (*cell)?)))
    {
        let centre = (corner(index).0 + size / 2, corner(index).1 + size / 2);
        if cell.marked {
            style.mark(area, centre, size)?;
        }
        if has_numbers {
            let ink = if 2 * cell.value <= style.largest {
                &WHITE
            } else {
                &BLACK
            };
            area.draw_text(
                &cell.value.to_string(),
                &style.font(13, HPos::Center).color(ink),
                centre,
            )?;
        }
    }
    Ok(())
}

fn sequence(plot: &Plot, panel: &Panel, style: &Style, chart: &Chart, area: &Area) -> Drawn {
    let (left, top) = area.get_base_pixel();
    let place = |n: f64, value: u32| {
        let (x, y) = chart.backend_coord(&(n, value.into()));
        (x - left, y - top)
    };
    if let Some(period) = plot.period {
        // Every other period is shaded. Where they are too narrow for that, the whole periodic part is.
        let is_wide = period.length * style.inside.0 as usize >= 6 * plot.side;
        let length = if is_wide { period.length } else { plot.side };
        for start in (period.preperiod..plot.side).step_by(2 * length) {
            let [from, to] =
                [start, plot.side.min(start + length)].map(|n| place(n as f64 - 0.5, 0).0);
            area.draw(&Rectangle::new(
                [(from, 0), (to, style.inside.1)],
                PERIODIC.filled(),
            ))?;
        }
    }
    let radius = (style.inside.0 / plot.side as i32 / 2 + 1).clamp(1, 4);
    // A dot that would fall on an earlier one only makes the file longer.
    let (mut dots, mut marks) = (HashSet::new(), Vec::new());
    for (n, cell) in (0..)
        .zip(&panel.cells)
        .filter_map(|(n, cell)| Some((n, (*cell)?)))
    {
        let centre = place(f64::from(n), cell.value);
        if dots.insert((centre, cell.marked)) {
            area.draw(&Circle::new(
                centre,
                radius,
                dot_colour(cell.value).filled(),
            ))?;
            marks.extend(cell.marked.then_some(centre));
        }
    }
    marks
        .into_iter()
        .try_for_each(|centre| style.mark(area, centre, 3 * radius + 8))
}

pub(crate) fn dot_colour(value: u32) -> RGBColor {
    if value == 0 {
        P_COLOUR
    } else {
        RGBColor(40, 40, 40)
    }
}
