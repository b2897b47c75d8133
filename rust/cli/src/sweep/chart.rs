//! Charts as inline SVG, so that the page needs no script and no other file.

use maud::{Markup, html};
use wagtongue_story::{Curve, Spread};

use super::words::number;

const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 170.0;
/// The plot's left, right, top and bottom.
const EDGES: [f64; 4] = [38.0, WIDTH - 10.0, 10.0, HEIGHT - 22.0];
const COLOURS: usize = 4;

/// Each curve's mean, in a band that holds the middle eight runs in ten.
pub fn lines(curves: &[(&str, &Curve)], ends: [&str; 2]) -> Markup {
    let [left, right, top, bottom] = EDGES;
    let points = || curves.iter().flat_map(|(_, curve)| curve.iter());
    let most = round_up(points().map(|it| it.high.max(it.mean)).fold(0.0, f64::max));
    let least = -round_up(points().map(|it| -it.low.min(it.mean)).fold(0.0, f64::max));
    let most = if most == least { 1.0 } else { most };
    let y = |value: f64| bottom - (bottom - top) * (value - least) / (most - least);
    let trace = |curve: &Curve, read: fn(&Spread) -> f64| -> Vec<String> {
        // One day alone is drawn as a level line.
        let count = curve.len().max(2);
        let x = |index: usize| left + (right - left) * index as f64 / (count - 1) as f64;
        let points = curve.iter().cycle().take(count).enumerate();
        points.map(|(index, it)| format!("{:.1},{:.1}", x(index), y(read(it)))).collect()
    };
    html! {
        svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" {
            @for value in [least, (least + most) / 2.0, most] {
                line.grid x1=(left) x2=(right) y1=(y(value)) y2=(y(value)) {}
                text x=(left - 5.0) y=(y(value) + 4.0) text-anchor="end" { (number(value)) }
            }
            text x=(left) y=(HEIGHT - 5.0) { (ends[0]) }
            text x=(right) y=(HEIGHT - 5.0) text-anchor="end" { (ends[1]) }
            @for (index, (_, curve)) in curves.iter().enumerate() {
                @let band: Vec<_> = trace(curve, |it| it.high).into_iter().chain(trace(curve, |it| it.low).into_iter().rev()).collect();
                g class={ "c" (index % COLOURS) } {
                    polygon points=(band.join(" ")) {}
                    polyline points=(trace(curve, |it| it.mean).join(" ")) {}
                }
            }
        }
        @if curves.len() > 1 {
            p.key { @for (index, (name, _)) in curves.iter().enumerate() { span class={ "c" (index % COLOURS) } { "■ " (name) } } }
        }
    }
}

/// A bar for each count, under its name.
pub fn columns(counts: &[(&str, f64)]) -> Markup {
    let [left, right, top, bottom] = EDGES;
    let most = round_up(counts.iter().map(|(_, count)| *count).fold(1.0, f64::max));
    let step = (right - left) / counts.len() as f64;
    html! {
        svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" {
            @for (value, y) in [(0.0, bottom), (most, top)] {
                line.grid x1=(left) x2=(right) y1=(y) y2=(y) {}
                text x=(left - 5.0) y=(y + 4.0) text-anchor="end" { (number(value)) }
            }
            @for (index, (name, count)) in counts.iter().enumerate() {
                @let (x, height) = (left + step * index as f64, (bottom - top) * count / most);
                rect.c0 x=(x + step * 0.1) y=(bottom - height) width=(step * 0.8) height=(height) { title { (count) } }
                @if index % counts.len().div_ceil(12) == 0 {
                    text x=(x + step / 2.0) y=(HEIGHT - 5.0) text-anchor="middle" { (name) }
                }
            }
        }
    }
}

/// A bar for each count, beside its name.
pub fn bars(counts: &[(&str, f64)]) -> Markup {
    let most = counts.iter().map(|(_, count)| *count).fold(1.0, f64::max);
    html! {
        div.bars {
            @for (name, count) in counts {
                span { (name) }
                div { div style={ "width:" (format!("{:.1}", 100.0 * count / most)) "%" } {} }
                span { (number(*count)) }
            }
        }
    }
}

/// The next number that reads well on an axis.
fn round_up(value: f64) -> f64 {
    if value <= 0.0 {
        return 0.0;
    }
    let unit = 10f64.powf(value.log10().floor());
    [1.0, 2.0, 4.0, 6.0, 8.0]
        .into_iter()
        .map(|it| it * unit)
        .find(|it| *it >= value)
        .unwrap_or(10.0 * unit)
}
